package dev.tarn.shell.prompt;

import dev.tarn.parser.lexer.Lexeme;
import dev.tarn.parser.lexer.Lexer;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;

/**
 * What has been typed, seen from the cursor.
 *
 * @param start where the word that is being completed starts
 * @param before the words of a command, or the lexemes of the statement, that come before that word
 */
record Entry(String line, int cursor, int start, Place place, List<String> before) implements CompletingParsedLine {
    enum Place {
        SQL,
        STRING,
        COMMAND
    }

    private static final Pattern COMMAND = Pattern.compile("\\s*\\.[^\\n]*");

    static Entry at(String line, int cursor) {
        String typed = line.substring(0, cursor);
        if (isCommand(typed)) {
            List<String> words = List.of(typed.stripLeading().split("\\s+", 2));
            String word = words.get(words.size() - 1);
            return new Entry(line, cursor, cursor - word.length(), Place.COMMAND, words.subList(0, words.size() - 1));
        }
        List<String> before = new ArrayList<>();
        for (Lexeme lexeme : lexemes(typed)) {
            if (lexeme.kind() == Lexeme.Kind.UNTERMINATED) {
                return new Entry(line, cursor, lexeme.start() + 1, Place.STRING, before);
            }
            if (lexeme.kind() == Lexeme.Kind.WORD && lexeme.end() == cursor) {
                return new Entry(line, cursor, lexeme.start(), Place.SQL, before);
            }
            before.add(lexeme.text().toLowerCase(Locale.ROOT));
            if (lexeme.endsStatement()) {
                before.clear();
            }
        }
        return new Entry(line, cursor, cursor, Place.SQL, before);
    }

    static boolean isCommand(String text) {
        return COMMAND.matcher(text).matches();
    }

    /** Their offsets are in the text. */
    static List<Lexeme> lexemes(String text) {
        Lexer lexer = new Lexer(new StringReader(text), 1, 1);
        List<Lexeme> lexemes = new ArrayList<>();
        for (Lexeme next = lexer.next(); next.kind() != Lexeme.Kind.END; next = lexer.next()) {
            lexemes.add(next);
        }
        return lexemes;
    }

    /** Counts back from the word, in lower case; empty where there is none. */
    String previous(int distance) {
        return distance > before.size() ? "" : before.get(before.size() - distance);
    }

    @Override
    public String word() {
        return line.substring(start, cursor);
    }

    @Override
    public int wordCursor() {
        return cursor - start;
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word());
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }

    @Override
    public int rawWordCursor() {
        return wordCursor();
    }

    @Override
    public int rawWordLength() {
        return wordCursor();
    }
}
