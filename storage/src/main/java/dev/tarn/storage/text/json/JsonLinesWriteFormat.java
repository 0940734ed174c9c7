package dev.tarn.storage.text.json;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.text.JsonLines;
import dev.tarn.core.text.JsonText;
import dev.tarn.core.type.Column;
import dev.tarn.storage.format.Encoder;
import dev.tarn.storage.format.WriteFormat;
import dev.tarn.storage.text.Framing;
import dev.tarn.storage.text.TextCompression;
import dev.tarn.storage.text.TextEncoder;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Writes one JSON object a line. */
public record JsonLinesWriteFormat(TextCompression compression) implements WriteFormat {
    @Override
    public String extension() {
        return ".json" + compression.extension();
    }

    @Override
    public int preferredRows() {
        return TextEncoder.PREFERRED_ROWS;
    }

    @Override
    public Encoder newEncoder(List<Column> columns, List<Column> partitionColumns, ZoneId zone, Arena arena) {
        return TextEncoder.framed(new JsonLines(columns, new JsonText(zone)), "", Framing.of(Map.of()), compression);
    }
}
