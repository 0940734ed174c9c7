package dev.tarn.shell.prompt;

import dev.tarn.parser.lexer.Lexeme;
import java.util.Arrays;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours what Tarn's own lexer sees, so that quotes and comments look as they will be read. */
final class SqlHighlighter extends DefaultHighlighter {
    private static final AttributedStyle KEYWORD = AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
    private static final AttributedStyle STRING = AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
    private static final AttributedStyle NUMBER = AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN);
    private static final AttributedStyle COMMENT = AttributedStyle.DEFAULT.faint();

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        // JLine spells out control characters, and marks a selection or the match of a search.
        AttributedString marked = super.highlight(reader, buffer);
        AttributedStyle[] styles = stylesOf(marked.toString());
        AttributedStringBuilder out = new AttributedStringBuilder();
        for (int i = 0; i < styles.length; i++) {
            out.style(marked.styleAt(i).equals(AttributedStyle.DEFAULT) ? styles[i] : marked.styleAt(i))
                    .append(marked.charAt(i));
        }
        return out.toAttributedString();
    }

    private static AttributedStyle[] stylesOf(String text) {
        AttributedStyle[] styles = new AttributedStyle[text.length()];
        if (Entry.isCommand(text)) {
            Arrays.fill(styles, AttributedStyle.DEFAULT);
            Arrays.fill(styles, 0, (text + " ").indexOf(' ', text.indexOf('.')), KEYWORD);
            return styles;
        }
        Arrays.setAll(styles, i -> Character.isWhitespace(text.charAt(i)) ? AttributedStyle.DEFAULT : COMMENT);
        for (Lexeme lexeme : Entry.lexemes(text)) {
            Arrays.fill(styles, lexeme.start(), lexeme.end(), styleOf(lexeme));
        }
        return styles;
    }

    private static AttributedStyle styleOf(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case WORD -> Vocabulary.isKeyword(lexeme.text()) ? KEYWORD : AttributedStyle.DEFAULT;
            case STRING -> STRING;
            case NUMBER -> NUMBER;
            case HINT -> COMMENT;
            case UNTERMINATED -> lexeme.text().equals("comment") ? COMMENT : STRING;
            case QUOTED_NAME, SYMBOL, END -> AttributedStyle.DEFAULT;
        };
    }
}
