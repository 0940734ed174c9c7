package dev.tarn.storage.store;

import java.util.regex.Pattern;

/** Tells what must not be shown or kept. It goes by the text alone, so that it also knows a mistyped statement. */
public final class Secrets {
    private static final Pattern SETTING =
            Pattern.compile("(?i)\\b(?:fs\\.\\w{1,20}|s3a?|oss|aws)[._][\\w.-]{0,200}?(?:secret|password|token|key)");
    private static final Pattern IN_URL = Pattern.compile("://[^/\\s:'\"]{1,200}:[^\\s@'\"]{1,200}@");

    private Secrets() {}

    /** Whether the text names a setting whose value is a secret, or holds a URL with a password. */
    public static boolean areIn(String text) {
        return SETTING.matcher(text).find() || IN_URL.matcher(text).find();
    }
}
