package dev.tarn.parser;

import dev.tarn.core.TarnException;
import dev.tarn.parser.lexer.Cursor;
import dev.tarn.parser.query.QueryParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses CREATE, DROP, ALTER and MSCK, each from its second word on. */
final class DefinitionParser {
    private final Cursor cursor;
    private final Clauses clauses;

    DefinitionParser(Cursor cursor) {
        this.cursor = cursor;
        clauses = new Clauses(cursor);
    }

    Statement create() {
        if (cursor.accept("OR", "REPLACE")) {
            if (!cursor.accept("VIEW")) {
                throw clauses.unsupported("CREATE OR REPLACE");
            }
            return createView(true);
        }
        if (cursor.accept("VIEW")) {
            return createView(false);
        }
        if (cursor.accept("DATABASE") || cursor.accept("SCHEMA")) {
            return createDatabase();
        }
        boolean external = cursor.accept("EXTERNAL");
        if (!cursor.accept("TABLE")) {
            throw external ? cursor.peek().expected("TABLE") : clauses.unsupported("CREATE");
        }
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        TableName name = clauses.tableName();
        if (cursor.peek().is("LIKE")) {
            throw clauses.unsupported("CREATE TABLE ...");
        }
        return external || cursor.peek().is("(")
                ? new TableParser(cursor).parse(name, ifNotExists, external)
                : createTableAs(name, ifNotExists);
    }

    Statement drop() {
        boolean view = cursor.accept("VIEW");
        if (!view && !cursor.accept("TABLE")) {
            throw clauses.unsupported("DROP");
        }
        boolean ifExists = cursor.accept("IF", "EXISTS");
        TableName name = clauses.tableName();
        if (!view) {
            cursor.accept("PURGE");
        }
        return view ? new Statement.DropView(name, ifExists) : new Statement.DropTable(name, ifExists);
    }

    Statement alter() {
        if (!cursor.accept("TABLE")) {
            throw clauses.unsupported("ALTER");
        }
        TableName name = clauses.tableName();
        if (cursor.accept("SET", "TBLPROPERTIES")) {
            return new Statement.SetTableProperties(name, clauses.properties());
        }
        for (String verb : List.of("ADD", "DROP")) {
            if (cursor.accept(verb, "PARTITION") || cursor.accept(verb, "IF")) {
                return changePartitions(name, verb + " PARTITION");
            }
        }
        for (String verb : List.of("ADD", "DROP", "SET")) {
            if (cursor.accept(verb)) {
                throw clauses.unsupported("ALTER TABLE ... " + verb);
            }
        }
        throw clauses.unsupported("ALTER TABLE ...");
    }

    Statement repair() {
        cursor.expect("REPAIR", "TABLE");
        return changePartitions(clauses.tableName(), "MSCK REPAIR TABLE");
    }

    private Statement changePartitions(TableName name, String command) {
        while (!cursor.peek().endsStatement()) {
            cursor.next();
        }
        return new Statement.ChangePartitions(name, command);
    }

    private Statement createTableAs(TableName name, boolean ifNotExists) {
        cursor.skipComment();
        Map<String, OptionValue> options = new LinkedHashMap<>();
        if (cursor.accept("WITH", "(")) {
            do {
                String option = clauses.optionName(options);
                cursor.expect("=");
                options.put(option, clauses.optionValue());
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        if (!cursor.accept("AS")) {
            throw cursor.peek().expected(options.isEmpty() ? "a list of columns, WITH (options) or AS" : "AS");
        }
        Statement.Query query = clauses.query();
        if (cursor.accept("WITH", "NO", "DATA")) {
            query = new Statement.Query(QueryParser.withNoRows(query.node()), query.parameterCount());
        } else {
            cursor.accept("WITH", "DATA");
        }
        return new Statement.CreateTableAs(name, ifNotExists, options, query);
    }

    private Statement createView(boolean orReplace) {
        if (cursor.accept("IF", "NOT", "EXISTS")) {
            throw TarnException.notSupported("CREATE VIEW IF NOT EXISTS; use CREATE OR REPLACE VIEW");
        }
        TableName name = clauses.tableName();
        List<String> columns = cursor.peek().is("(") ? clauses.columnNames() : List.of();
        cursor.skipComment();
        cursor.expect("AS");
        int start = cursor.position();
        Statement.Query query = clauses.query();
        if (query.parameterCount() > 0) {
            throw cursor.at(start).syntaxError("a view cannot hold a parameter");
        }
        return new Statement.CreateView(name, orReplace, columns, query, cursor.sourceFrom(start));
    }

    /** The comment, the location and the properties affect no table, and are dropped. */
    private Statement createDatabase() {
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        String name = cursor.name("the name of a database");
        cursor.skipComment();
        if (cursor.accept("LOCATION")) {
            cursor.string("a location");
        }
        if (cursor.accept("WITH", "DBPROPERTIES")) {
            clauses.properties();
        }
        return new Statement.CreateDatabase(name, ifNotExists);
    }
}
