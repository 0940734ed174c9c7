package dev.tarn.storage.text.json;

import dev.tarn.core.Warnings;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.text.BlockStream;
import dev.tarn.storage.text.TextFile;
import dev.tarn.storage.text.field.Field.Mismatch;
import dev.tarn.storage.text.infer.Findings;
import dev.tarn.storage.text.infer.InferredSchema;
import dev.tarn.storage.text.infer.Reading.Style;
import dev.tarn.storage.text.infer.Sniffer;
import dev.tarn.storage.text.infer.Survey;
import dev.tarn.storage.text.json.JsonFormat.Malformed;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Infers the columns of {@code read_json}. The keys of all records of all files are united. */
public final class JsonSniffer implements Sniffer {
    /** The column of records that are not objects of columns, as DuckDB names it. */
    static final String ONLY_COLUMN = "json";

    private static final Findings<Profile> CACHE =
            new Findings<>(profile -> profile.shape().size());
    private static final int SAMPLED_FILES = 32;
    /** No file has more text than this, so places in different files compare by file first. */
    private static final long FILE_SPAN = 1L << 42;

    /** What was found in one file. Nobody changes it. */
    private record Profile(JsonShape shape, boolean isComplete) {}

    private final Survey survey;
    private final JsonOptions options;
    private final Style style;

    public JsonSniffer(Survey survey, JsonOptions options) {
        this.survey = survey;
        this.options = options;
        this.style = Style.of('.', options.dateFormat(), options.timestampFormat());
    }

    @Override
    public InferredSchema infer(List<Entry> entries, boolean exhaustive, Warnings warnings) {
        if (!options.columns().isEmpty()) {
            JsonFormat format = format(
                    Boolean.FALSE.equals(options.records()),
                    new GivenRules(style),
                    options.ignoreErrors() ? Mismatch.SKIPS_ROW : Mismatch.FAILS,
                    "declare another type, give dateformat or timestampformat, or skip such rows with ignore_errors = true");
            return new InferredSchema(options.columns(), format, true);
        }
        boolean whole = exhaustive || options.examinesAll() || Survey.estimateText(entries) <= Survey.SMALL_BYTES;
        List<Entry> examined = whole ? entries : sample(entries);
        List<Profile> profiles =
                survey.overFiles(examined, (overBlocks, arena) -> entry -> profile(entry, whole, overBlocks, arena));
        JsonShape shape = new JsonShape(options, style, 0);
        for (int i = 0; i < profiles.size(); i++) {
            shape.add(profiles.get(i).shape(), i * FILE_SPAN);
        }
        JsonExaminer.checkSize(shape, examined.get(examined.size() - 1));
        InferredRules rules = new InferredRules(shape, style);
        rules.explain("", warnings::add);
        boolean asOneColumn = !shape.isStruct() || Boolean.FALSE.equals(options.records());
        return new InferredSchema(
                asOneColumn
                        ? List.of(new Column(ONLY_COLUMN, rules.type()))
                        : rules.type().children(),
                format(
                        asOneColumn,
                        rules,
                        Mismatch.DISPROVES_TYPE,
                        "the columns were inferred from samples, so give sample_size = -1 to examine every record"),
                examined.size() == entries.size() && profiles.stream().allMatch(Profile::isComplete));
    }

    private JsonFormat format(boolean asOneColumn, JsonRules rules, Mismatch mismatch, String valueAdvice) {
        return new JsonFormat(
                new JsonFormat.Records(options.framing(), options.layout(), false, options.needsObjects(), asOneColumn),
                rules,
                new JsonFormat.Policy(
                        options.ignoreErrors() ? Malformed.IS_SKIPPED : Malformed.FAILS,
                        mismatch,
                        options.recordAdvice(),
                        valueAdvice));
    }

    private void examineFirstBlock(BlockStream stream, Function<Arena, Survey.BlockExaminer> examiners) {
        try (Arena scratch = new Arena(survey.budget())) {
            Survey.BlockExaminer examiner = examiners.apply(scratch);
            examiner.examine(stream.next(scratch.newBuffer()));
            examiner.finish();
        }
    }

    /** The first, the last and some between, since logs gain keys as time passes. */
    private static List<Entry> sample(List<Entry> entries) {
        return IntStream.range(0, SAMPLED_FILES)
                .map(i -> (int) ((long) i * (entries.size() - 1) / (SAMPLED_FILES - 1)))
                .distinct()
                .mapToObj(entries::get)
                .toList();
    }

    /** Examines the whole file, or its first block. */
    private Profile profile(Entry entry, boolean whole, Survey overBlocks, Arena arena) {
        Profile known = CACHE.get(entry, options);
        if (known != null && (known.isComplete() || !whole)) {
            return known;
        }
        TextFile file = new TextFile(survey.files(), entry, options.framing());
        JsonCutter cutter = new JsonCutter(options.layout(), null);
        JsonShape shape = new JsonShape(options, style, 0);
        try (BlockStream stream = new BlockStream(file, cutter, BlockStream.BLOCK_BYTES, arena)) {
            Function<Arena, Survey.BlockExaminer> examiners =
                    scratch -> new JsonExaminer(file, cutter, options, style, shape, scratch);
            if (whole) {
                overBlocks.overBlocks(entry, stream, examiners);
            } else {
                examineFirstBlock(stream, examiners);
            }
            Profile profile = new Profile(shape, stream.isExhausted());
            CACHE.put(entry, options, profile);
            return profile;
        }
    }
}
