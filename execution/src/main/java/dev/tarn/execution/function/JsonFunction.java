package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Prepared;

/** Reads values out of JSON text. Text that is not JSON, as far as it is read, gives NULL. */
enum JsonFunction implements ScalarFunction {
    JSON_EXTRACT("varchar, varchar -> varchar"),
    JSON_EXTRACT_SCALAR("varchar, varchar -> varchar"),
    JSON_SIZE("varchar, varchar -> bigint"),
    JSON_ARRAY_LENGTH("varchar -> bigint");

    private final String overloads;

    JsonFunction(String overloads) {
        this.overloads = overloads;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case JSON_EXTRACT -> atPath(JsonPath.Reading.TEXT);
            case JSON_EXTRACT_SCALAR -> atPath(JsonPath.Reading.SCALAR);
            case JSON_SIZE -> atPath(JsonPath.Reading.SIZE);
            case JSON_ARRAY_LENGTH ->
                ofRows(row -> row.setValue(JsonPath.ROOT.read(row.string(0), JsonPath.Reading.ARRAY_LENGTH)));
        };
    }

    private static Kernel atPath(JsonPath.Reading reading) {
        Prepared<JsonPath> path = Prepared.ofText(1, JsonPath::parse);
        return ofRows(row -> row.setValue(path.get(row).read(row.string(0), reading)));
    }
}
