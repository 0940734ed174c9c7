package dev.tarn.parser;

import dev.tarn.core.TarnException;
import dev.tarn.parser.lexer.Cursor;
import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.Lexeme.Kind;
import dev.tarn.parser.query.QueryParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses COPY and INSERT, each from its second word on. */
final class WriteParser {
    private static final String PARTITION_BY = "partition_by";

    private final Cursor cursor;
    private final Clauses clauses;

    WriteParser(Cursor cursor) {
        this.cursor = cursor;
        clauses = new Clauses(cursor);
    }

    Statement copy() {
        Statement.Query source = copySource();
        if (cursor.peek().is("FROM")) {
            throw TarnException.notSupported("COPY ... FROM; use INSERT INTO table SELECT * FROM 'path'");
        }
        cursor.expect("TO");
        String path = cursor.string("a path");
        Map<String, OptionValue> options = new LinkedHashMap<>();
        if (cursor.accept("(") || cursor.accept("WITH", "(")) {
            do {
                String name = clauses.optionName(options);
                options.put(name, copyOption(name));
            } while (cursor.accept(","));
            if (!cursor.accept(")")) {
                throw cursor.peek().expected("',' or ')'");
            }
        }
        List<String> keys =
                options.remove(PARTITION_BY) instanceof OptionValue.TextList list ? list.texts() : List.of();
        return new Statement.Copy(source, path, keys, options);
    }

    Statement insert() {
        boolean overwrite = cursor.accept("OVERWRITE");
        if (!cursor.accept("INTO") && !overwrite) {
            throw cursor.peek().expected("INTO or OVERWRITE");
        }
        cursor.accept("TABLE");
        TableName name = clauses.tableName();
        List<PartitionKey> partition = cursor.accept("PARTITION") ? cursor.list(this::partitionKey) : List.of();
        boolean namesColumns = cursor.peek().is("(") && !Clauses.startsQuery(cursor.peek(1));
        List<String> columns = namesColumns ? clauses.columnNames() : List.of();
        return new Statement.Insert(name, overwrite, partition, columns, clauses.query());
    }

    private Statement.Query copySource() {
        if (cursor.accept("(")) {
            Statement.Query query = clauses.query();
            cursor.expect(")");
            return query;
        }
        Lexeme first = cursor.peek();
        if (first.kind() == Kind.STRING || first.is("SELECT")) {
            throw first.expected("a table, or a query in parentheses,");
        }
        TableName name = clauses.tableName();
        List<String> parts = name.database() == null ? List.of(name.table()) : List.of(name.database(), name.table());
        return new Statement.Query(QueryParser.selectAll(parts, first), 0);
    }

    private OptionValue copyOption(String name) {
        cursor.accept("=");
        if (name.equals(PARTITION_BY)) {
            return new OptionValue.TextList(
                    cursor.peek().is("(") ? cursor.list(this::keyColumn) : List.of(keyColumn()));
        }
        return cursor.peek().is(",") || cursor.peek().is(")") ? new OptionValue.Text("true") : clauses.optionValue();
    }

    private String keyColumn() {
        int start = cursor.position();
        for (int depth = 0; !cursor.peek().endsStatement(); cursor.next()) {
            if (depth == 0 && (cursor.peek().is(",") || cursor.peek().is(")"))) {
                break;
            }
            depth += cursor.peek().is("(") ? 1 : cursor.peek().is(")") ? -1 : 0;
        }
        if (cursor.position() > start + 1) {
            String expression = cursor.sourceFrom(start).replaceAll("\\s+", " ");
            throw cursor.at(start)
                    .syntaxError("PARTITION_BY takes the names of columns, not an expression; add it to the query: COPY"
                            + " (SELECT *, " + expression + " AS part FROM ...) TO ... (PARTITION_BY (part))");
        }
        cursor.seek(start);
        return cursor.name("the name of a column");
    }

    private PartitionKey partitionKey() {
        String name = cursor.name("the name of a partition column");
        if (!cursor.accept("=")) {
            return new PartitionKey(name, null);
        }
        return new PartitionKey(
                name, clauses.keyValue("for any other, write PARTITION (" + name + ") and let the query supply it"));
    }
}
