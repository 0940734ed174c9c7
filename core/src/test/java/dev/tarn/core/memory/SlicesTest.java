package dev.tarn.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlicesTest {
    private final Random random = new Random(8);

    @Test
    void agreesWithArraysWhateverFollowsTheBytes() {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            Buffer leftBuffer = arena.newBuffer();
            Buffer rightBuffer = arena.newBuffer();
            for (int i = 0; i < 20_000; i++) {
                byte[] left = new byte[random.nextInt(40)];
                random.nextBytes(left);
                byte[] right = Arrays.copyOf(left, random.nextInt(4) == 0 ? random.nextInt(40) : left.length);
                if (right.length > 0 && random.nextBoolean()) {
                    right[random.nextInt(right.length)] = (byte) random.nextInt();
                }
                long a = amongNoise(left, leftBuffer);
                long b = amongNoise(right, rightBuffer);

                boolean equal = Arrays.equals(left, right);
                assertThat(Slices.equal(a, left.length, b, right.length)).isEqualTo(equal);
                assertThat(Slices.hash(a, left.length) == Slices.hash(b, right.length))
                        .isEqualTo(equal);
                assertThat(Integer.signum(Slices.compare(a, left.length, b, right.length)))
                        .isEqualTo(Integer.signum(Arrays.compareUnsigned(left, right)));
            }
        }
    }

    private long amongNoise(byte[] bytes, Buffer buffer) {
        byte[] noise = new byte[64];
        random.nextBytes(noise);
        System.arraycopy(bytes, 0, noise, 0, bytes.length);
        Memory.copy(noise, 0, buffer.reserve(noise.length), noise.length);
        return buffer.address();
    }
}
