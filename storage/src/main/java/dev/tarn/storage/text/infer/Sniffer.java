package dev.tarn.storage.text.infer;

import dev.tarn.core.Warnings;
import dev.tarn.projection.Entry;
import java.util.List;

/** Infers the columns of a read function. What is learnt of a file is kept for as long as the file stays the same. */
public interface Sniffer {
    /** If {@code exhaustive}, examines every value, however large the files are. */
    InferredSchema infer(List<Entry> entries, boolean exhaustive, Warnings warnings);
}
