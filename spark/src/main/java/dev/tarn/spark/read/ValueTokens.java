package dev.tarn.spark.read;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.math.BigDecimal;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** Hands Spark's JSON parser names and values that are already made, through the methods that it calls. */
abstract class ValueTokens extends JsonParserDelegate {
    private @Nullable JsonToken token;
    private String name = "";
    private Object value = "";

    ValueTokens(JsonParser json) {
        super(json);
    }

    /** The next token, or null to make Spark stop. */
    abstract @Nullable JsonToken advance();

    final void setName(String key) {
        name = key;
    }

    /** Makes a String, or any other of Spark's single values, the current one, and returns its token. */
    final JsonToken present(Object made) {
        value = made;
        if (made instanceof Boolean truth) {
            return truth ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE;
        }
        // Spark takes this token for a number of any type.
        return made instanceof String || made instanceof byte[] ? JsonToken.VALUE_STRING : JsonToken.VALUE_NUMBER_INT;
    }

    @Override
    public final @Nullable JsonToken nextToken() {
        token = advance();
        return token;
    }

    @Override
    public final @Nullable JsonToken currentToken() {
        return token;
    }

    @Override
    @SuppressWarnings("deprecation") // Spark calls it.
    public final @Nullable JsonToken getCurrentToken() {
        return token;
    }

    @Override
    public final String currentName() {
        return name;
    }

    @Override
    public final String getText() {
        return (String) value;
    }

    @Override
    public final byte[] getBinaryValue(Base64Variant variant) {
        return (byte[]) value;
    }

    @Override
    public final byte getByteValue() {
        return (Byte) value;
    }

    @Override
    public final short getShortValue() {
        return (Short) value;
    }

    @Override
    public final int getIntValue() {
        return (Integer) value;
    }

    @Override
    public final long getLongValue() {
        return (Long) value;
    }

    @Override
    public final float getFloatValue() {
        return (Float) value;
    }

    @Override
    public final double getDoubleValue() {
        return (Double) value;
    }

    @Override
    public final BigDecimal getDecimalValue() {
        return ((Decimal) value).toJavaBigDecimal();
    }

    /** The text's parser is still asked where the object ended. */
    @Override
    public final void close() {}
}
