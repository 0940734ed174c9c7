package dev.tarn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ValueParserTest {
    private static final int TRIES = 15_000;

    private final Arena arena = new Arena(MemoryBudget.unlimited());
    private final FlatVector text = new FlatVector(Type.VARCHAR, arena);

    @AfterEach
    void free() {
        arena.close();
    }

    @Test
    void integersAgreeWithValueText() {
        for (Type type : List.of(Type.TINYINT, Type.INTEGER, Type.BIGINT)) {
            assertAgreement(type, ZoneOffset.UTC, random -> "" + (random.nextLong() >> random.nextInt(64)));
        }
    }

    @Test
    void floatingNumbersAgreeWithValueText() {
        assertAgreement(Type.DOUBLE, ZoneOffset.UTC, ValueParserTest::number);
        assertAgreement(Type.REAL, ZoneOffset.UTC, ValueParserTest::number);
    }

    @Test
    void decimalsAgreeWithValueText() {
        for (Type type : List.of(Type.decimal(9, 2), Type.decimal(18, 18), Type.decimal(18, 0), Type.decimal(30, 4))) {
            assertAgreement(
                    type,
                    ZoneOffset.UTC,
                    random -> BigDecimal.valueOf(
                                    random.nextLong() >> random.nextInt(64), random.nextInt(type.scale() + 3))
                            .toPlainString());
        }
    }

    @Test
    void booleansAgreeWithValueText() {
        List<String> words = List.of("true", "FALSE", "True", "t", "F", "0", "1", "yes", "");
        assertAgreement(Type.BOOLEAN, ZoneOffset.UTC, random -> words.get(random.nextInt(words.size())));
    }

    @Test
    void datesAndTimesAgreeWithValueText() {
        assertAgreement(Type.DATE, ZoneOffset.UTC, ValueParserTest::date);
        assertAgreement(Type.TIME, ZoneOffset.UTC, ValueParserTest::time);
        Function<Random, String> timestamp = random -> date(random)
                + (random.nextInt(8) == 0 ? "" : (random.nextBoolean() ? " " : "T") + time(random))
                + (random.nextInt(4) == 0 ? "Z" : "");
        assertAgreement(Type.TIMESTAMP, ZoneId.of("Asia/Tokyo"), timestamp);
        assertAgreement(Type.TIMESTAMP_TZ, ZoneId.of("UTC"), timestamp);
        assertAgreement(Type.TIMESTAMP_TZ, ZoneId.of("Europe/Berlin"), timestamp);
    }

    @Test
    void aLosslessDoublePrintsBackAsTheNumber() {
        Random random = new Random(7);
        int read = 0;
        for (int i = 0; i < TRIES; i++) {
            String written = number(random);
            text.reset(1).setBytes(0, written.getBytes(UTF_8));
            double value = NumberBytes.parseDouble(text.address(0), text.length(0), (byte) '.', true);
            if (!Double.isNaN(value)) {
                BigDecimal number = new BigDecimal(written);
                assertThat(new BigDecimal(value).round(new MathContext(number.precision())))
                        .isEqualByComparingTo(number);
                read++;
            }
        }
        assertThat(read).isGreaterThan(TRIES / 3);
    }

    private void assertAgreement(Type type, ZoneId zone, Function<Random, String> spelling) {
        Random random = new Random(type.toString().hashCode());
        ValueParser parser = ValueParser.of(type, zone);
        FlatVector target = new FlatVector(type, arena);
        for (int i = 0; i < TRIES; i++) {
            StringBuilder written = new StringBuilder(spelling.apply(random));
            if (random.nextInt(4) == 0) {
                int at = random.nextInt(written.length() + 1);
                String noise = random.nextInt(5) == 0 ? "" : "" + "09-+.:/ eEZé\0".charAt(random.nextInt(13));
                written.replace(at, at + random.nextInt(2), noise);
            }
            // What follows the text in its buffer must not count.
            text.reset(1).setBytes(0, (written + "1:1").getBytes(UTF_8));
            boolean parsed = parser.parse(text.address(0), text.length(0) - 3, target.reset(1), 0);
            assertThat(parsed ? target.get(0) : null)
                    .as("'%s' as %s", written, type)
                    .isEqualTo(ValueText.parse(type, written.toString(), zone));
        }
    }

    private static String number(Random random) {
        double value = random.nextGaussian() * Math.pow(10, random.nextInt(24) - 8);
        MathContext digits = new MathContext(15 + random.nextInt(4));
        return switch (random.nextInt(5)) {
            case 0 -> Double.toString(value);
            case 1 ->
                BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(50) - 25)
                        .toString();
            case 2 -> halfway(value, Math.nextUp(value)).round(digits).toString();
            case 3 ->
                halfway((float) value, Math.nextUp((float) value)).round(digits).toString();
            default ->
                BigDecimal.valueOf(random.nextInt(1_000_000), random.nextInt(5)).toPlainString();
        };
    }

    private static BigDecimal halfway(double low, double high) {
        return new BigDecimal(low).add(new BigDecimal(high)).multiply(new BigDecimal("0.5"));
    }

    private static String date(Random random) {
        return random.nextBoolean()
                ? LocalDate.ofEpochDay(random.nextInt(3_700_000) - 720_000).toString()
                : String.format(Locale.ROOT, "%d-02-%d", 1896 + random.nextInt(110), 28 + random.nextInt(3));
    }

    private static String time(Random random) {
        String full = String.format(
                Locale.ROOT,
                random.nextBoolean() ? "%d:%02d:%02d.%08d" : "%02d:%02d:%02d.%08d",
                random.nextInt(25),
                random.nextInt(61),
                random.nextInt(61),
                random.nextInt(100_000_000));
        return full.substring(0, 4 + random.nextInt(full.length() - 3));
    }
}
