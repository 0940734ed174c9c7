package dev.tarn.parser;

import dev.tarn.core.table.HiveSql;
import dev.tarn.parser.lexer.Cursor;
import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.Lexeme.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses SHOW, DESCRIBE and CHECK, each from its second word on. */
final class InspectionParser {
    private final Cursor cursor;
    private final Clauses clauses;

    InspectionParser(Cursor cursor) {
        this.cursor = cursor;
        clauses = new Clauses(cursor);
    }

    Inspection show() {
        if (cursor.accept("DATABASES") || cursor.accept("SCHEMAS")) {
            return new Inspection.Databases(pattern());
        } else if (cursor.peek().is("TABLES") || cursor.peek().is("VIEWS")) {
            return new Inspection.Tables(cursor.next().is("VIEWS"), inDatabase(), pattern());
        } else if (cursor.accept("FUNCTIONS")) {
            return new Inspection.Functions(pattern());
        } else if (cursor.accept("COLUMNS")) {
            return columns();
        } else if (cursor.accept("TBLPROPERTIES")) {
            return properties();
        } else if (cursor.accept("CREATE", "TABLE") || cursor.accept("CREATE", "VIEW")) {
            return new Inspection.Definition(clauses.tableName());
        } else if (cursor.accept("PARTITIONS")) {
            return partitions();
        }
        throw clauses.unsupported("SHOW");
    }

    Inspection describe() {
        boolean readsFiles =
                cursor.peek().kind() == Kind.STRING || cursor.peek(1).is("(");
        if (Clauses.startsQuery(cursor.peek()) && !cursor.peek().is("TABLE")) {
            return new Inspection.DescribeQuery(clauses.query());
        } else if (readsFiles) {
            return new Inspection.DescribeQuery(restAfter("SELECT * FROM"));
        } else if (acceptBeforeName("DATABASE", "SCHEMA")) {
            acceptBeforeName("EXTENDED");
            return new Inspection.DescribeDatabase(clauses.databaseName());
        }
        acceptBeforeName("TABLE", "VIEW");
        boolean extended = acceptBeforeName("EXTENDED", "FORMATTED");
        TableName table = clauses.tableName();
        List<KeyCondition> keys = partitionClause();
        String column = cursor.peek().endsStatement() ? null : cursor.name("the name of a column");
        return new Inspection.DescribeTable(table, extended, keys, column);
    }

    Inspection check() {
        cursor.expect("TABLE");
        return new Inspection.Check(clauses.tableName());
    }

    private Inspection columns() {
        if (!cursor.accept("FROM") && !cursor.accept("IN")) {
            throw cursor.peek().expected("FROM or IN");
        }
        TableName table = clauses.tableName();
        String database = table.database() == null ? inDatabase() : table.database();
        return new Inspection.Columns(new TableName(database, table.table()));
    }

    private Inspection properties() {
        TableName table = clauses.tableName();
        if (!cursor.accept("(")) {
            return new Inspection.Properties(table, null);
        }
        String key = cursor.name("the name of a property");
        cursor.expect(")");
        return new Inspection.Properties(table, key);
    }

    private Inspection partitions() {
        cursor.accept("FROM");
        TableName table = clauses.tableName();
        List<KeyCondition> keys = partitionClause();
        String database = table.database() == null ? "" : HiveSql.name(table.database()) + ".";
        return new Inspection.Partitions(
                table,
                keys,
                cursor.peek().is("WHERE")
                        ? restAfter("SELECT 1 FROM " + database + HiveSql.name(table.table()))
                        : null);
    }

    private List<KeyCondition> partitionClause() {
        return cursor.peek().is("PARTITION") ? clauses.partition() : List.of();
    }

    /** The rest of the statement as the end of a query. The start goes on a line above, so that errors keep their positions. */
    private Statement.Query restAfter(String start) {
        int from = cursor.position();
        Lexeme first = cursor.peek();
        while (!cursor.peek().endsStatement()) {
            cursor.next();
        }
        String text = start + "\n" + " ".repeat(first.column() - 1) + cursor.sourceFrom(from);
        return (Statement.Query) Parser.parse(new SqlText(text, first.line() - 1, 1));
    }

    /** Each of the words can also be a table's name. */
    private boolean acceptBeforeName(String... words) {
        boolean nameFollows =
                cursor.peek(1).kind() == Kind.WORD || cursor.peek(1).kind() == Kind.QUOTED_NAME;
        return nameFollows && Stream.of(words).anyMatch(cursor::accept);
    }

    private @Nullable String inDatabase() {
        return cursor.accept("IN") || cursor.accept("FROM") ? clauses.databaseName() : null;
    }

    /** Athena's SHOW TABLES takes its pattern with no LIKE. */
    private @Nullable String pattern() {
        boolean quoted = cursor.peek().kind() == Kind.STRING || cursor.peek().kind() == Kind.QUOTED_NAME;
        return quoted || cursor.accept("LIKE") ? clauses.scalar() : null;
    }
}
