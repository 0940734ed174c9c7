package dev.tarn.storage.text;

import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;

/** What the text formats share: they differ only in how they cut a file into blocks, and decode those. */
public abstract class TextFormat implements FileFormat {
    protected abstract Planner<?> planner(ScanRequest request, Tallies tallies);

    @Override
    public final FormatScan newScan(ScanRequest request) {
        return newScan(request, BlockStream.BLOCK_BYTES);
    }

    final FormatScan newScan(ScanRequest request, int blockBytes) {
        Tallies tallies = new Tallies();
        return new TextScan<>(request, planner(request, tallies), tallies, blockBytes);
    }
}
