package dev.tarn.bench;

import java.io.IOException;
import java.sql.SQLException;

/** One engine's side of a workload. Only {@link #run} is timed. */
interface Task {
    default void prepare() throws IOException, SQLException {}

    Answer run() throws IOException, SQLException;

    /** What must agree between the engines, given what the last run returned. */
    default Answer outcome(Answer returned) throws SQLException {
        return returned;
    }
}
