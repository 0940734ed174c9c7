package dev.tarn.execution.function.kernel;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;

/**
 * Gives each scalar body a copy of {@link LoopTemplate} as a hidden class. The JIT profiles a call for each class, so
 * it inlines the body into a copy, where a shared loop would make a virtual call for each row: ten times the cost.
 */
final class LoopCopies extends ClassValue<Loops> {
    /** Fewer rows do not pay for defining a class, so constants and point queries never do. */
    private static final int ROWS_WORTH_A_COPY = 512;

    private static final Loops SHARED = new LoopTemplate();
    private static final LoopCopies COPIES = new LoopCopies();

    private LoopCopies() {}

    static Loops of(Object body, int rowCount) {
        return rowCount < ROWS_WORTH_A_COPY ? SHARED : COPIES.get(body.getClass());
    }

    @Override
    protected Loops computeValue(Class<?> body) {
        try (InputStream template = requireNonNull(LoopTemplate.class.getResourceAsStream("LoopTemplate.class"))) {
            return MethodHandles.lookup()
                    .defineHiddenClass(template.readAllBytes(), true)
                    .lookupClass()
                    .asSubclass(Loops.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot copy the loops for " + body, e);
        }
    }
}
