package dev.tarn.storage.text.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.BlockStream;
import dev.tarn.storage.text.ByteSearch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's parser on one block. It checks the syntax and finds the tokens; their text is then taken from the block's own
 * memory, so a string with no escape is never decoded or copied. For one thread.
 */
final class JsonCursor {
    static final int MAX_DEPTH = 200;

    private static final JsonFactory STANDARD = builder().build();
    /** What OpenX's parser lets pass besides. */
    private static final JsonFactory LOOSE = builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private final JsonFactory factory;
    private final Buffer decoded;
    /** Half of a surrogate pair is no character, and becomes U+FFFD. */
    private final CharsetEncoder encoder =
            UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\uFFFD".getBytes(UTF_8));

    private Block block = new Block(0, 0, 0);
    private byte[] copy = new byte[0];
    private @Nullable ParserBase parser;
    /** The address at which the parser started. */
    private long origin;

    private long textAddress;
    private int textLength;

    JsonCursor(boolean loose, Arena arena) {
        this.factory = loose ? LOOSE : STANDARD;
        this.decoded = arena.newBuffer();
    }

    void open(Block next) throws IOException {
        block = next;
        if (copy.length < block.length()) {
            copy = new byte[block.length() + block.length() / 8];
        }
        Memory.copy(block.address(), copy, 0, block.length());
        restartAt(block.address());
    }

    /** Forgets what is open, and goes on from an address of the block. */
    void restartAt(long address) throws IOException {
        if (parser != null) {
            parser.close();
        }
        origin = address;
        parser = (ParserBase)
                factory.createParser(copy, (int) (address - block.address()), (int) (block.end() - address));
    }

    /** Makes the parser see a space at an address that it has not reached. */
    void hide(long address) {
        copy[(int) (address - block.address())] = ' ';
    }

    ParserBase parser() {
        return requireNonNull(parser);
    }

    JsonToken token() {
        return parser().currentToken();
    }

    /** Inside an array or an object, where the end of the text is an error. */
    JsonToken next() throws IOException {
        return parser().nextToken();
    }

    /** Moves to the last token of the current value. */
    void skip() throws IOException {
        parser().skipChildren();
    }

    /** Where the current token starts, unless it is a key. */
    long tokenAddress() {
        return origin + parser().getTokenCharacterOffset() - 1;
    }

    long tokenOffset() {
        return block.offsetOf(tokenAddress());
    }

    /** The end of the value whose last token is the current one. */
    long endOfValue() throws IOException {
        if (token() != JsonToken.VALUE_STRING) {
            return tokenAddress() + parser().getTextLength();
        }
        parser().finishToken();
        return position();
    }

    /** How far the parser has read. */
    long position() {
        return origin + parser().currentLocation().getByteOffset();
    }

    /** Finds the text of the current scalar, and says whether it lies in the block; else it lasts until the next call. */
    boolean loadText() throws IOException {
        long start = tokenAddress();
        if (token() != JsonToken.VALUE_STRING) {
            textAddress = start;
            textLength = parser().getTextLength();
            return true;
        }
        long end = ByteSearch.indexOf(start + 1, block.end(), '"', '\\');
        if (Memory.getByte(start) == '"' && end < block.end() && Memory.getByte(end) == '"') {
            textAddress = start + 1;
            textLength = (int) (end - textAddress);
            return true;
        }
        load(CharBuffer.wrap(parser().getTextCharacters(), parser().getTextOffset(), parser().getTextLength()));
        return false;
    }

    /** Makes a key the text. */
    void load(String key) throws IOException {
        load(CharBuffer.wrap(key));
    }

    long textAddress() {
        return textAddress;
    }

    int textLength() {
        return textLength;
    }

    private void load(CharBuffer characters) throws IOException {
        ByteBuffer bytes = encoder.encode(characters);
        textLength = bytes.remaining();
        textAddress = decoded.reserve(textLength);
        Memory.copy(bytes.array(), bytes.arrayOffset(), textAddress, textLength);
    }

    /** Python writes a bare NaN, and people leave a comma after the last item. */
    private static JsonFactoryBuilder builder() {
        return new JsonFactoryBuilder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength(BlockStream.MAX_RECORD_BYTES)
                        .build());
    }
}
