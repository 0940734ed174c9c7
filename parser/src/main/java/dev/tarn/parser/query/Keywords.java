package dev.tarn.parser.query;

import dev.tarn.parser.lexer.Cursor;
import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.Lexeme.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Says when a word is a keyword. Few always are, so that nearly any word can name a column or a function. */
public final class Keywords {
    private static final Set<String> RESERVED =
            Set.of(("ALL AND AS BETWEEN BY CASE CROSS DISTINCT ELSE END EXCEPT FALSE"
                            + " FOR FROM GROUP HAVING ILIKE IN INNER INTERSECT IS JOIN LIKE NATURAL NOT NULL ON OR ORDER RLIKE"
                            + " SELECT TABLE THEN TRUE UNION USING VALUES WHEN WHERE WITH")
                    .split(" "));

    /** The grammar takes these as names too. */
    private static final Set<String> UNRESERVED =
            Set.of("ASC", "DESC", "ROWS", "RANGE", "GROUPS", "PRECEDING", "FOLLOWING");

    /**
     * The other keywords, each in the phrases that make it one. {@code 0} stands for a number or a parameter, {@code '}
     * for a string or a parameter, and {@code _} for anything.
     */
    private static final Map<String, List<List<String>>> PHRASES = byWord("""
            CAST (, TRY_CAST (, EXTRACT (, POSITION (, SUBSTRING (, EXISTS (, ANY (, SOME (, ROW (, ARRAY [, X ',
            TRIM (, TRIM ( BOTH, TRIM ( LEADING, TRIM ( TRAILING, ESCAPE ', IS UNKNOWN, IS NOT UNKNOWN, AT TIME ZONE,
            INTERVAL ', INTERVAL 0, INTERVAL - ', INTERVAL + ', INTERVAL (,
            LEFT JOIN, RIGHT JOIN, FULL JOIN, LEFT OUTER JOIN, RIGHT OUTER JOIN, FULL OUTER JOIN,
            OUTER JOIN, SEMI JOIN, ANTI JOIN, ASOF JOIN, POSITIONAL JOIN,
            LATERAL (, LATERAL UNNEST, LATERAL TABLE, UNNEST (, WITH ORDINALITY, TABLESAMPLE _ (, WITH RECURSIVE,
            ROLLUP (, CUBE (, GROUPING SETS, FILTER ( WHERE, NULLS FIRST, NULLS LAST,
            ) OVER, WINDOW _ AS (, PARTITION BY, CURRENT ROW, UNBOUNDED PRECEDING, UNBOUNDED FOLLOWING,
            IGNORE NULLS OVER, IGNORE NULLS ), RESPECT NULLS OVER, RESPECT NULLS ),
            EXCLUDE CURRENT ROW ), EXCLUDE GROUP ), EXCLUDE TIES ), EXCLUDE NO OTHERS ),
            LIMIT 0, LIMIT ALL, OFFSET 0, OFFSET 0 ROW, FETCH FIRST, FETCH NEXT, ROW ONLY, ROWS ONLY, ROW WITH TIES, ROWS WITH TIES""");

    /** QUALIFY is a keyword only between the end of one value and the start of another, where no name can stand. */
    private static final Set<String> ENDS_OF_VALUES = Set.of(")", "]", "?", "END", "NULL", "TRUE", "FALSE");

    private static final Set<String> STARTS_OF_VALUES = Set.of("(", "-", "?", "NOT", "CASE", "NULL", "TRUE", "FALSE");

    private Keywords() {}

    public static boolean isReserved(String upperCaseWord) {
        return RESERVED.contains(upperCaseWord);
    }

    /** Whether the word at this index is a keyword there. */
    static boolean isKeyword(String upperCaseWord, Cursor cursor, int index) {
        if (index > 0 && cursor.at(index - 1).is(".")) {
            return false;
        }
        if (RESERVED.contains(upperCaseWord) || UNRESERVED.contains(upperCaseWord)) {
            return true;
        }
        if (upperCaseWord.equals("QUALIFY")) {
            return index > 0
                    && isEdgeOfValue(cursor.at(index - 1), ENDS_OF_VALUES)
                    && isEdgeOfValue(cursor.at(index + 1), STARTS_OF_VALUES);
        }
        for (List<String> phrase : PHRASES.getOrDefault(upperCaseWord, List.of())) {
            if (matches(phrase, cursor, index - phrase.indexOf(upperCaseWord))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a lexeme is a name, a literal, or one of the given symbols and reserved words. */
    private static boolean isEdgeOfValue(Lexeme lexeme, Set<String> others) {
        String text = lexeme.text().toUpperCase(Locale.ROOT);
        return switch (lexeme.kind()) {
            case QUOTED_NAME, STRING, NUMBER -> true;
            case WORD -> !RESERVED.contains(text) || others.contains(text);
            default -> others.contains(text);
        };
    }

    private static boolean matches(List<String> phrase, Cursor cursor, int start) {
        for (int i = 0; i < phrase.size(); i++) {
            if (start < 0 || !matches(phrase.get(i), cursor.at(start + i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean matches(String part, Lexeme lexeme) {
        return switch (part) {
            case "0" -> lexeme.kind() == Kind.NUMBER || lexeme.is("?");
            case "'" -> lexeme.kind() == Kind.STRING || lexeme.is("?");
            case "_" -> true;
            default -> lexeme.is(part);
        };
    }

    private static Map<String, List<List<String>>> byWord(String phrases) {
        Map<String, List<List<String>>> byWord = new HashMap<>();
        for (String text : phrases.split(",", -1)) {
            List<String> phrase = List.of(text.strip().split(" "));
            for (String word : phrase) {
                byWord.computeIfAbsent(word, absent -> new ArrayList<>()).add(phrase);
            }
        }
        return byWord;
    }
}
