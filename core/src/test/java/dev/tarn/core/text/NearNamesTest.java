package dev.tarn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NearNamesTest {
    private static final List<String> KNOWN = List.of("id", "name", "user_id", "day1", "day2", "request_time");

    @Test
    void slipsAndPartsAreNear() {
        assertThat(NearNames.suggest("NMAE", KNOWN)).isEqualTo(" Did you mean 'name'?");
        assertThat(NearNames.suggest("userid", KNOWN)).isEqualTo(" Did you mean 'user_id'?");
        assertThat(NearNames.suggest("request", KNOWN)).isEqualTo(" Did you mean 'request_time'?");
        assertThat(NearNames.suggest("day", KNOWN)).isEqualTo(" Did you mean 'day1' or 'day2'?");
    }

    @Test
    void anUnrelatedNameGetsNoGuess() {
        assertThat(List.of("x", "it", "price", ""))
                .allMatch(wrong -> NearNames.suggest(wrong, KNOWN).isEmpty());
    }
}
