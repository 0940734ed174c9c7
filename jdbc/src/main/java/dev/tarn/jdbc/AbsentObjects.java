package dev.tarn.jdbc;

import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.List;

/** The listings of what Tarn has none of, with the columns that JDBC prescribes. Tools ask for them all. */
abstract class AbsentObjects extends Capabilities {
    private static final String FOREIGN_KEYS = """
            PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
            KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT DELETE_RULE:SMALLINT FK_NAME PK_NAME DEFERRABILITY:SMALLINT""";
    private static final String ROW_IDENTIFIERS = """
            SCOPE:SMALLINT COLUMN_NAME DATA_TYPE:INTEGER TYPE_NAME COLUMN_SIZE:INTEGER BUFFER_LENGTH:INTEGER
            DECIMAL_DIGITS:SMALLINT PSEUDO_COLUMN:SMALLINT""";

    @Override
    public ResultSet getPrimaryKeys(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME");
    }

    @Override
    public ResultSet getImportedKeys(String catalog, String schema, String table) {
        return none(FOREIGN_KEYS);
    }

    @Override
    public ResultSet getExportedKeys(String catalog, String schema, String table) {
        return none(FOREIGN_KEYS);
    }

    @Override
    public ResultSet getCrossReference(
            String parentCatalog, String parentSchema, String parent, String catalog, String schema, String table) {
        return none(FOREIGN_KEYS);
    }

    @Override
    public ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate) {
        return none("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:BOOLEAN INDEX_QUALIFIER INDEX_NAME TYPE:SMALLINT
                ORDINAL_POSITION:SMALLINT COLUMN_NAME ASC_OR_DESC CARDINALITY:BIGINT PAGES:BIGINT FILTER_CONDITION""");
    }

    @Override
    public ResultSet getBestRowIdentifier(String catalog, String schema, String table, int scope, boolean nullable) {
        return none(ROW_IDENTIFIERS);
    }

    @Override
    public ResultSet getVersionColumns(String catalog, String schema, String table) {
        return none(ROW_IDENTIFIERS);
    }

    @Override
    public ResultSet getProcedures(String catalog, String schemas, String procedures) {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED_1 RESERVED_2 RESERVED_3 REMARKS
                PROCEDURE_TYPE:SMALLINT SPECIFIC_NAME""");
    }

    @Override
    public ResultSet getProcedureColumns(String catalog, String schemas, String procedures, String columns) {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:SMALLINT DATA_TYPE:INTEGER
                TYPE_NAME PRECISION:INTEGER LENGTH:INTEGER SCALE:SMALLINT RADIX:SMALLINT NULLABLE:SMALLINT REMARKS
                COLUMN_DEF SQL_DATA_TYPE:INTEGER SQL_DATETIME_SUB:INTEGER CHAR_OCTET_LENGTH:INTEGER
                ORDINAL_POSITION:INTEGER IS_NULLABLE SPECIFIC_NAME""");
    }

    /** Functions are generic in their types, so {@code getFunctions} gives each signature as text. */
    @Override
    public ResultSet getFunctionColumns(String catalog, String schemas, String functions, String columns) {
        return none("""
                FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:SMALLINT DATA_TYPE:INTEGER TYPE_NAME
                PRECISION:INTEGER LENGTH:INTEGER SCALE:SMALLINT RADIX:SMALLINT NULLABLE:SMALLINT REMARKS
                CHAR_OCTET_LENGTH:INTEGER ORDINAL_POSITION:INTEGER IS_NULLABLE SPECIFIC_NAME""");
    }

    @Override
    public ResultSet getTablePrivileges(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getColumnPrivileges(String catalog, String schema, String table, String columns) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getUDTs(String catalog, String schemas, String names, int[] types) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:INTEGER REMARKS BASE_TYPE:SMALLINT");
    }

    @Override
    public ResultSet getSuperTypes(String catalog, String schemas, String types) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    public ResultSet getSuperTables(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME");
    }

    @Override
    public ResultSet getAttributes(String catalog, String schemas, String types, String attributes) {
        return none("""
                TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:INTEGER ATTR_TYPE_NAME ATTR_SIZE:INTEGER
                DECIMAL_DIGITS:INTEGER NUM_PREC_RADIX:INTEGER NULLABLE:INTEGER REMARKS ATTR_DEF SQL_DATA_TYPE:INTEGER
                SQL_DATETIME_SUB:INTEGER CHAR_OCTET_LENGTH:INTEGER ORDINAL_POSITION:INTEGER IS_NULLABLE SCOPE_CATALOG
                SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:SMALLINT""");
    }

    @Override
    public ResultSet getClientInfoProperties() {
        return none("NAME MAX_LEN:INTEGER DEFAULT_VALUE DESCRIPTION");
    }

    @Override
    public RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }

    private static ResultSet none(String heading) {
        return ListedRows.resultSet(heading, List.of());
    }
}
