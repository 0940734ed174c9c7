package dev.tarn.core;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The warnings of one statement, in order, each once. Thread-safe. */
public final class Warnings {
    private final Set<String> messages = new LinkedHashSet<>();

    public synchronized void add(String message) {
        messages.add(message);
    }

    public synchronized List<String> messages() {
        return List.copyOf(messages);
    }
}
