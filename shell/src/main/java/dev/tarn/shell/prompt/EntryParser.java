package dev.tarn.shell.prompt;

import dev.tarn.parser.Scripts;
import java.io.StringReader;
import java.util.List;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when Enter ends an entry, by the rules that split a script, and which word Tab completes. */
final class EntryParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isWhole(line)) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet");
        }
        return context == ParseContext.COMPLETE
                ? Entry.at(line, cursor)
                : new Entry(line, cursor, cursor, Entry.Place.SQL, List.of());
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private static boolean isWhole(String entry) {
        Scripts statements = Scripts.withCommands(new StringReader(entry));
        while (statements.next() != null) {
            if (statements.endedMidStatement()) {
                return false;
            }
        }
        return true;
    }
}
