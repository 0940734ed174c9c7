package dev.tarn.parser;

import dev.tarn.core.TarnException;
import dev.tarn.parser.lexer.Cursor;
import dev.tarn.parser.query.QueryParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses CREATE and DROP, each from its second word on. */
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
        if (cursor.accept("DATABASE") || cursor.accept("SCHEMA")) {
            boolean ifExists = cursor.accept("IF", "EXISTS");
            return new Statement.DropDatabase(clauses.databaseName(), ifExists, clauses.cascade());
        }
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

    private Statement createTableAs(TableName name, boolean ifNotExists) {
        String comment = cursor.comment();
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
        return new Statement.CreateTableAs(name, ifNotExists, comment, options, query);
    }

    private Statement createView(boolean orReplace) {
        if (cursor.accept("IF", "NOT", "EXISTS")) {
            throw TarnException.notSupported("CREATE VIEW IF NOT EXISTS; use CREATE OR REPLACE VIEW");
        }
        TableName name = clauses.tableName();
        List<String> columns = cursor.peek().is("(") ? clauses.columnNames() : List.of();
        String comment = cursor.comment();
        cursor.expect("AS");
        int start = cursor.position();
        Statement.Query query = clauses.query();
        if (query.parameterCount() > 0) {
            throw cursor.at(start).syntaxError("a view cannot hold a parameter");
        }
        return new Statement.CreateView(name, orReplace, columns, comment, query, cursor.sourceFrom(start));
    }

    private Statement createDatabase() {
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        String name = clauses.databaseName();
        String comment = cursor.comment();
        String location = cursor.accept("LOCATION") ? cursor.string("a location") : null;
        Map<String, String> properties = cursor.accept("WITH", "DBPROPERTIES") ? clauses.properties() : Map.of();
        return new Statement.CreateDatabase(name, ifNotExists, comment, location, properties);
    }
}
