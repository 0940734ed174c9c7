package dev.tarn.engine.script.random;

/** An expression that others can be built from: a column or, above a grouping, a key or an aggregate. */
record Term(String sql, Sort sort) {
    boolean isColumn() {
        return sql.matches("\\w+\\.\\w+");
    }
}
