package dev.tarn.projection;

/**
 * A folder that holds data which its table does not read.
 *
 * @param problem why not, and then what to do. A remedy in SQL comes last, after {@code "Run: "}
 */
public record Unread(Location folder, String problem) {
    public static Unread withStatement(Location folder, String reason, String sql) {
        return new Unread(folder, reason + ". Run: " + sql);
    }

    public static Unread withAdvice(Location folder, String reason, String advice) {
        return new Unread(folder, reason + ". " + advice);
    }
}
