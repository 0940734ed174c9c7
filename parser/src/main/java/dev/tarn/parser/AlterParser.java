package dev.tarn.parser;

import dev.tarn.core.table.DeclaredColumn;
import dev.tarn.parser.lexer.Cursor;
import java.util.ArrayList;
import java.util.List;

/** Parses ALTER and MSCK, each from its second word on. */
final class AlterParser {
    private final Cursor cursor;
    private final Clauses clauses;

    AlterParser(Cursor cursor) {
        this.cursor = cursor;
        clauses = new Clauses(cursor);
    }

    Statement alter() {
        if (cursor.accept("DATABASE") || cursor.accept("SCHEMA")) {
            String name = clauses.databaseName();
            cursor.expect("SET", "DBPROPERTIES");
            return new Statement.SetDatabaseProperties(name, clauses.properties());
        }
        boolean view = cursor.accept("VIEW");
        if (!view && !cursor.accept("TABLE")) {
            throw clauses.unsupported("ALTER");
        }
        TableName name = clauses.tableName();
        if (cursor.accept("RENAME", "TO")) {
            return new Statement.Rename(name, clauses.tableName());
        } else if (view) {
            throw clauses.unsupported("ALTER VIEW ...");
        }
        return new Statement.AlterTable(name, alteration());
    }

    Statement repair() {
        cursor.expect("REPAIR", "TABLE");
        TableName name = clauses.tableName();
        if (cursor.accept("DROP", "PARTITIONS")) {
            return new Statement.AlterTable(name, new Alteration.Repair(false, true));
        }
        boolean sync = !cursor.accept("ADD", "PARTITIONS") && cursor.accept("SYNC", "PARTITIONS");
        return new Statement.AlterTable(name, new Alteration.Repair(true, sync));
    }

    private Alteration alteration() {
        if (cursor.accept("SET")) {
            return set();
        } else if (cursor.accept("UNSET", "TBLPROPERTIES")) {
            boolean ifExists = cursor.accept("IF", "EXISTS");
            return new Alteration.UnsetProperties(cursor.list(() -> cursor.name("the name of a property")), ifExists);
        } else if (cursor.accept("ADD", "COLUMNS") || cursor.accept("ADD", "COLUMN")) {
            return new Alteration.AddColumns(columns());
        } else if (cursor.accept("REPLACE", "COLUMNS")) {
            return new Alteration.ReplaceColumns(columns());
        } else if (cursor.accept("CHANGE")) {
            return changeColumn();
        } else if (cursor.accept("ADD")) {
            return addPartitions();
        } else if (cursor.accept("DROP")) {
            return dropPartitions();
        } else if (cursor.accept("RECOVER", "PARTITIONS")) {
            return new Alteration.Repair(true, false);
        } else if (cursor.peek().is("PARTITION")) {
            return ofOnePartition(clauses.partition());
        }
        throw clauses.unsupported("ALTER TABLE ...");
    }

    private Alteration set() {
        if (cursor.accept("TBLPROPERTIES")) {
            return new Alteration.SetProperties(clauses.properties());
        } else if (cursor.accept("SERDEPROPERTIES")) {
            return new Alteration.SetSerdeProperties(clauses.properties());
        } else if (cursor.accept("LOCATION")) {
            return new Alteration.SetLocation(cursor.string("a location"));
        }
        throw clauses.unsupported("ALTER TABLE ... SET");
    }

    /** All partitions have the table's columns, so Hive's CASCADE and RESTRICT come to the same. */
    private List<DeclaredColumn> columns() {
        List<DeclaredColumn> columns = cursor.peek().is("(") ? cursor.list(clauses::column) : List.of(clauses.column());
        clauses.cascade();
        return columns;
    }

    private Alteration changeColumn() {
        cursor.accept("COLUMN");
        String name = cursor.name("the name of a column");
        DeclaredColumn column = clauses.column();
        boolean first = cursor.accept("FIRST");
        String after = !first && cursor.accept("AFTER") ? cursor.name("the name of a column") : null;
        clauses.cascade();
        return new Alteration.ChangeColumn(name, column, first, after);
    }

    private Alteration addPartitions() {
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        requirePartition("ADD");
        List<Alteration.NewPartition> partitions = new ArrayList<>();
        do {
            List<KeyCondition> keys = clauses.partition();
            partitions.add(
                    new Alteration.NewPartition(keys, cursor.accept("LOCATION") ? cursor.string("a location") : null));
        } while (anotherPartition());
        return new Alteration.AddPartitions(ifNotExists, partitions);
    }

    private Alteration dropPartitions() {
        boolean ifExists = cursor.accept("IF", "EXISTS");
        requirePartition("DROP");
        List<List<KeyCondition>> partitions = new ArrayList<>();
        do {
            partitions.add(clauses.partition());
        } while (anotherPartition());
        cursor.accept("PURGE");
        return new Alteration.DropPartitions(ifExists, partitions);
    }

    private Alteration ofOnePartition(List<KeyCondition> keys) {
        if (cursor.accept("SET", "LOCATION")) {
            return new Alteration.MovePartition(keys, cursor.string("a location"));
        } else if (cursor.accept("RENAME", "TO")) {
            return new Alteration.RenamePartition(keys, clauses.partition());
        }
        throw cursor.peek()
                .syntaxError(
                        "a partition takes SET LOCATION or RENAME TO PARTITION; its columns and its format are the table's");
    }

    private void requirePartition(String verb) {
        if (!cursor.peek().is("PARTITION")) {
            throw clauses.unsupported("ALTER TABLE ... " + verb);
        }
    }

    private boolean anotherPartition() {
        return cursor.accept(",") || cursor.peek().is("PARTITION");
    }
}
