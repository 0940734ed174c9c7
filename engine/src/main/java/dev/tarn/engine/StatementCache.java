package dev.tarn.engine;

import dev.tarn.core.Cancellation;
import dev.tarn.parser.Parser;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The queries that a session saw last, by their text, so that a repeated one is neither parsed nor planned again. */
final class StatementCache {
    private static final int CAPACITY = 128;
    private static final int LONGEST_TEXT = 32 << 10;

    /** From the least recently used to the most. */
    private final Map<SqlText, ParsedStatement> queries = new LinkedHashMap<>(CAPACITY, 0.75f, true);

    private final Set<Cancellation> parsing = ConcurrentHashMap.newKeySet();

    ParsedStatement parse(SqlText sql) {
        ParsedStatement parsed = find(sql);
        if (parsed == null) {
            parsed = new ParsedStatement(parseAnew(sql));
            if (parsed.statement() instanceof Statement.Query && sql.text().length() <= LONGEST_TEXT) {
                add(sql, parsed);
            }
        }
        return parsed;
    }

    /** Stops the statements that are being parsed. */
    void cancel() {
        parsing.forEach(Cancellation::cancel);
    }

    private Statement parseAnew(SqlText sql) {
        Cancellation cancellation = new Cancellation();
        parsing.add(cancellation);
        try {
            return LargeStack.call(
                    () -> cancellation.watching(() -> {
                        Statement statement = Parser.parse(sql);
                        cancellation.check();
                        return statement;
                    }),
                    cancellation::cancel);
        } finally {
            parsing.remove(cancellation);
        }
    }

    private synchronized @Nullable ParsedStatement find(SqlText sql) {
        return queries.get(sql);
    }

    private synchronized void add(SqlText sql, ParsedStatement parsed) {
        queries.put(sql, parsed);
        if (queries.size() > CAPACITY) {
            queries.remove(queries.keySet().iterator().next());
        }
    }
}
