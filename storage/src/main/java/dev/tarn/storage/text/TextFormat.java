package dev.tarn.storage.text;

import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;

/** What the text formats share: they differ only in how they plan the reading of a file. */
abstract class TextFormat implements FileFormat {
    abstract TextScan.Planner planner(ScanRequest request);

    @Override
    public final FormatScan newScan(ScanRequest request) {
        return new TextScan(request, planner(request), BlockStream.BLOCK_BYTES);
    }
}
