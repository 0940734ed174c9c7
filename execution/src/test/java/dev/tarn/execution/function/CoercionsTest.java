package dev.tarn.execution.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Type;
import org.junit.jupiter.api.Test;

class CoercionsTest {
    @Test
    void theCommonSupertypeHoldsBoth() {
        assertThat(Coercions.commonSupertype(Type.TINYINT, Type.BIGINT)).contains(Type.BIGINT);
        assertThat(Coercions.commonSupertype(Type.BIGINT, Type.decimal(3, 2))).contains(Type.decimal(21, 2));
        assertThat(Coercions.commonSupertype(Type.REAL, Type.decimal(3, 2))).contains(Type.REAL);
        assertThat(Coercions.commonSupertype(Type.TIMESTAMP_TZ, Type.DATE)).contains(Type.TIMESTAMP_TZ);
        assertThat(Coercions.commonSupertype(Type.VARCHAR, Type.DATE)).isEmpty();
    }

    @Test
    void textIsComparedAsWhatItMeets() {
        assertThat(Coercions.comparisonType(Type.VARCHAR, Type.INTEGER)).contains(Type.decimal(11, 1));
        assertThat(Coercions.comparisonType(Type.decimal(38, 2), Type.VARCHAR)).contains(Type.decimal(38, 3));
        assertThat(Coercions.comparisonType(Type.DATE, Type.VARCHAR)).contains(Type.TIMESTAMP);
        assertThat(Coercions.comparisonType(Type.VARCHAR, Type.DOUBLE)).contains(Type.DOUBLE);
        assertThat(Coercions.comparisonType(Type.BOOLEAN, Type.INTEGER)).isEmpty();
    }
}
