package dev.tarn.execution.function;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Bytes;
import dev.tarn.execution.function.DateElement.Choice;
import dev.tarn.execution.function.DateElement.Digits;
import dev.tarn.execution.function.DateElement.Fraction;
import dev.tarn.execution.function.DateElement.Name;
import dev.tarn.execution.function.DateElement.Offset;
import dev.tarn.execution.function.DateElement.Text;
import dev.tarn.execution.function.DateElement.Zone;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two languages of date patterns, MySQL's and Joda-Time's, and the forms of ISO 8601. */
final class DatePatterns {
    static final DatePattern ISO_DATE = new DatePattern("ISO 8601, as in 2024-01-05", isoDate());
    static final DatePattern ISO_TIMESTAMP = new DatePattern("ISO 8601, as in 2024-01-05T10:00:00Z", isoTimestamp());

    private static final String MONTHS =
            "January February March April May June July August September October November December";
    private static final String DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";

    private DatePatterns() {}

    /** A pattern such as {@code %Y-%m-%d}. */
    static DatePattern mysql(String pattern) {
        List<DateElement> elements = new ArrayList<>();
        int[] characters = pattern.codePoints().toArray();
        int next = 0;
        while (next < characters.length) {
            int character = characters[next++];
            boolean escaped = character == '%' && next < characters.length;
            String joda = escaped ? specifier(characters[next++], pattern) : null;
            elements.addAll(joda == null ? List.of(text(Character.toString(characters[next - 1]))) : elements(joda));
        }
        return new DatePattern("the format " + Failures.quote(pattern), elements);
    }

    /** A pattern such as {@code yyyy-MM-dd}. */
    static DatePattern joda(String pattern) {
        return new DatePattern("the format " + Failures.quote(pattern), elements(pattern));
    }

    /** A Joda-Time pattern, followed if need be by the offset as ISO 8601 writes it. */
    static DatePattern iso(String pattern, boolean zoned) {
        List<DateElement> elements = elements(pattern);
        if (zoned) {
            elements.add(new Offset(true, true));
        }
        return new DatePattern("ISO 8601", elements);
    }

    /** A MySQL specifier in Joda-Time's letters, or null for a character that stands for itself. */
    private static @Nullable String specifier(int letter, String pattern) {
        return switch (letter) {
            case 'Y' -> "yyyy";
            case 'y' -> "yy";
            case 'x' -> "xxxx";
            case 'M' -> "MMMM";
            case 'b' -> "MMM";
            case 'm' -> "MM";
            case 'c' -> "M";
            case 'v' -> "ww";
            case 'j' -> "DDD";
            case 'd' -> "dd";
            case 'e' -> "d";
            case 'W' -> "EEEE";
            case 'a' -> "EEE";
            case 'p' -> "a";
            case 'H' -> "HH";
            case 'k' -> "H";
            case 'h', 'I' -> "hh";
            case 'l' -> "h";
            case 'i' -> "mm";
            case 'S', 's' -> "ss";
            case 'f' -> "SSSSSS";
            case 'T' -> "HH:mm:ss";
            case 'r' -> "hh:mm:ss a";
            case 'D', 'U', 'u', 'V', 'w', 'X' -> throw unknown("%" + (char) letter, pattern);
            default -> null;
        };
    }

    private static List<DateElement> elements(String pattern) {
        List<DateElement> elements = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        while (start < pattern.length()) {
            int character = pattern.codePointAt(start);
            int end = start + Character.charCount(character);
            if (pattern.startsWith("''", start)) {
                elements.add(text("'"));
                end++;
            } else if (character == '\'') {
                quoted = !quoted;
            } else if (quoted || character > 'z' || !Character.isLetter(character)) {
                elements.add(text(Character.toString(character)));
            } else {
                while (end < pattern.length() && pattern.charAt(end) == character) {
                    end++;
                }
                elements.add(element((char) character, end - start, pattern));
            }
            start = end;
        }
        return elements;
    }

    private static DateElement element(char letter, int count, String pattern) {
        return switch (letter) {
            case 'y', 'Y' ->
                count == 2 ? new Digits(DateField.YEAR_OF_CENTURY, 2, 2, 2) : new Digits(DateField.YEAR, count, 1, 4);
            case 'x' -> new Digits(DateField.YEAR_OF_WEEK, count, 1, 4);
            case 'M' -> count > 2 ? name(DateField.MONTH, MONTHS, count > 3) : twoDigits(DateField.MONTH, count);
            case 'w' -> twoDigits(DateField.WEEK, count);
            case 'D' -> new Digits(DateField.DAY_OF_YEAR, count, 1, 3);
            case 'd' -> twoDigits(DateField.DAY, count);
            case 'E' -> name(DateField.DAY_OF_WEEK, DAYS, count > 3);
            case 'e' -> new Digits(DateField.DAY_OF_WEEK, count, 1, count);
            case 'a' -> name(DateField.HALF_OF_DAY, "AM PM", true);
            case 'H' -> twoDigits(DateField.HOUR, count);
            case 'k' -> twoDigits(DateField.CLOCK_HOUR, count);
            case 'K' -> twoDigits(DateField.HOUR_OF_HALF, count);
            case 'h' -> twoDigits(DateField.CLOCK_HOUR_OF_HALF, count);
            case 'm' -> twoDigits(DateField.MINUTE, count);
            case 's' -> twoDigits(DateField.SECOND, count);
            case 'S' -> new Fraction(count);
            case 'Z' -> count > 2 ? new Zone(false) : new Offset(count == 2, false);
            case 'z' -> new Zone(true);
            default -> throw unknown(String.valueOf(letter), pattern);
        };
    }

    private static List<DateElement> isoDate() {
        List<DateElement> week = followedBy("-'W'ww", elements("-e"));
        List<DateElement> ordinal = List.of(text("-"), new Digits(DateField.DAY_OF_YEAR, 3, 3, 3));
        List<DateElement> month = followedBy("-MM", elements("-dd"));
        return List.of(new Digits(DateField.YEAR, 4, 4, 4), new Choice(List.of(week, ordinal, month)));
    }

    private static List<DateElement> isoTimestamp() {
        List<DateElement> seconds = elements(":ss");
        seconds.add(new Choice(List.of(elements(".S"), elements(",S"))));
        List<DateElement> time = followedBy("'T'HH", followedBy(":mm", seconds));
        time.add(new Choice(List.of(elements("Z"))));
        List<DateElement> elements = new ArrayList<>(isoDate());
        elements.add(new Choice(List.of(time)));
        return elements;
    }

    private static List<DateElement> followedBy(String pattern, List<DateElement> optional) {
        List<DateElement> elements = elements(pattern);
        elements.add(new Choice(List.of(optional)));
        return elements;
    }

    private static DateElement twoDigits(DateField field, int width) {
        return new Digits(field, width, 1, 2);
    }

    private static DateElement name(DateField field, String names, boolean full) {
        List<Bytes> whole = new ArrayList<>();
        List<Bytes> abbreviated = new ArrayList<>();
        for (String name : names.split(" ", -1)) {
            whole.add(Bytes.of(name));
            abbreviated.add(Bytes.of(name.substring(0, Math.min(name.length(), 3))));
        }
        List<Bytes> accepted = new ArrayList<>(whole);
        accepted.addAll(abbreviated);
        return new Name(field, full ? whole : abbreviated, accepted);
    }

    private static DateElement text(String text) {
        return new Text(Bytes.of(text));
    }

    private static TarnException unknown(String field, String pattern) {
        return Failures.invalidArgument("The date format " + Failures.quote(pattern) + " has " + field
                + ", which is not a field that Tarn knows");
    }
}
