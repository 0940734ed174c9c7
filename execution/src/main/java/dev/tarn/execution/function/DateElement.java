package dev.tarn.execution.function;

import dev.tarn.core.type.Bytes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** One part of a {@link DatePattern}. Names are English, and are read in any case. */
sealed interface DateElement {
    void write(DateWriter out);

    /** False if the text does not go on with this element. */
    boolean read(DateReader in);

    record Text(Bytes text) implements DateElement {
        @Override
        public void write(DateWriter out) {
            out.append(text);
        }

        @Override
        public boolean read(DateReader in) {
            return in.accept(text);
        }
    }

    /** Written with zeros up to the width, and read as {@code fewest} to {@code most} digits. */
    record Digits(DateField field, int width, int fewest, int most) implements DateElement {
        @Override
        public void write(DateWriter out) {
            out.append(out.get(field), width);
        }

        @Override
        public boolean read(DateReader in) {
            return in.set(field, in.digits(fewest, most));
        }
    }

    /** A fraction of a second, written with this many digits and read with up to nine. */
    record Fraction(int width) implements DateElement {
        private static final int MICRO_DIGITS = 6;
        private static final int NANO_DIGITS = 9;

        @Override
        public void write(DateWriter out) {
            int known = Math.min(width, MICRO_DIGITS);
            out.append(out.get(DateField.MICROSECOND) / Decimals.powerOfTen(MICRO_DIGITS - known), known);
            if (width > known) {
                out.append(0, width - known);
            }
        }

        @Override
        public boolean read(DateReader in) {
            int start = in.position();
            long digits = in.digits(1, NANO_DIGITS);
            long nanos = digits * Decimals.powerOfTen(NANO_DIGITS - (in.position() - start));
            return digits >= 0 && in.set(DateField.MICROSECOND, nanos / 1000);
        }
    }

    /** The name of a field's value, counting from 1. Of the names that are read, the longer come first. */
    record Name(DateField field, List<Bytes> written, List<Bytes> accepted) implements DateElement {
        @Override
        public void write(DateWriter out) {
            out.append(written.get((int) out.get(field) - 1));
        }

        @Override
        public boolean read(DateReader in) {
            for (int i = 0; i < accepted.size(); i++) {
                if (in.accept(accepted.get(i))) {
                    return in.set(field, i % written.size() + 1);
                }
            }
            return false;
        }
    }

    /** Read as Z, +01, +0100 or +01:00. */
    record Offset(boolean colon, boolean zeroAsZ) implements DateElement {
        @Override
        public void write(DateWriter out) {
            ZoneOffset offset = out.zoned().getOffset();
            String text = offset.getTotalSeconds() == 0 && !zeroAsZ ? "+00:00" : offset.getId();
            out.append(Bytes.of(colon ? text : text.replace(":", "")));
        }

        @Override
        public boolean read(DateReader in) {
            if (in.accept('Z')) {
                return in.setZone(ZoneOffset.UTC);
            }
            int sign = in.accept('+') ? 1 : in.accept('-') ? -1 : 0;
            int hours = (int) in.digits(2, 2);
            int minutes = (int) in.digits(in.accept(':') ? 2 : 0, 2);
            return sign != 0
                    && hours >= 0
                    && minutes >= 0
                    && in.setZone(ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes));
        }
    }

    /** A zone's id, such as Europe/Berlin, or its abbreviation. Only ids are read, since abbreviations are ambiguous. */
    record Zone(boolean abbreviated) implements DateElement {
        static String idOf(ZoneId zone) {
            return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        }

        @Override
        public void write(DateWriter out) {
            ZonedDateTime zoned = out.zoned();
            boolean named = abbreviated && !(zoned.getZone() instanceof ZoneOffset);
            out.append(Bytes.of(
                    named ? DateTimeFormatter.ofPattern("z", Locale.US).format(zoned) : idOf(zoned.getZone())));
        }

        @Override
        public boolean read(DateReader in) {
            return in.setZone(ZoneId.of(in.word()));
        }
    }

    /** The first of these sequences that fits, or nothing. It is never written. */
    record Choice(List<List<DateElement>> sequences) implements DateElement {
        @Override
        public void write(DateWriter out) {}

        @Override
        public boolean read(DateReader in) {
            for (int i = 0; i < sequences.size(); i++) {
                if (in.accept(sequences.get(i))) {
                    break;
                }
            }
            return true;
        }
    }
}
