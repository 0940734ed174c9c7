package dev.tarn.spark.read;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.tarn.storage.text.Dialect;
import java.util.Map;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's CSV parser, set to RFC 4180 and to drop nothing. */
final class CsvTokens {
    private CsvTokens() {}

    /** A quoted field keeps its outer quotes, which tell it from NULL. An empty one is the empty string. */
    static CsvParser parser(Dialect dialect) {
        Map<String, String> options = Map.of("unescapedQuoteHandling", "RAISE_ERROR");
        CsvParserSettings settings = new CSVOptions(
                        scala.collection.immutable.Map.from(CollectionConverters.asScala(options)), false, "UTC")
                .asParserSettings();
        settings.getFormat().setDelimiter((char) dialect.delimiter());
        settings.getFormat().setQuote((char) dialect.quote());
        settings.getFormat().setQuoteEscape((char) dialect.quote());
        settings.getFormat().setCharToEscapeQuoteEscaping('\0');
        settings.getFormat().setLineSeparator("\n");
        settings.setKeepQuotes(true);
        settings.setSkipEmptyLines(false);
        settings.setCommentProcessingEnabled(false);
        settings.setSkipBitsAsWhitespace(false);
        return new CsvParser(settings);
    }

    static boolean isQuoted(String token, Dialect dialect) {
        return !token.isEmpty() && token.charAt(0) == dialect.quote();
    }

    static String text(String token, Dialect dialect) {
        return isQuoted(token, dialect) ? token.substring(1, token.length() - 1) : token;
    }
}
