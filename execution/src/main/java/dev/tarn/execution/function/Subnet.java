package dev.tarn.execution.function;

import dev.tarn.core.TarnException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of IPv4 or IPv6 addresses, such as {@code 10.0.0.0/8}. */
record Subnet(BigInteger prefix, int freeBits, int addressBytes) {
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern IPV6 = Pattern.compile("[0-9a-fA-F]*:[0-9a-fA-F:.]*");
    private static final Pattern CIDR = Pattern.compile("([^/]+)/([0-9]{1,3})");

    static Subnet parse(String text) {
        Matcher parts = CIDR.matcher(text);
        if (parts.matches()) {
            byte[] start = address(parts.group(1));
            int freeBits = Byte.SIZE * start.length - Integer.parseInt(parts.group(2));
            if (freeBits >= 0) {
                return new Subnet(new BigInteger(1, start).shiftRight(freeBits), freeBits, start.length);
            }
        }
        throw Failures.invalidArgument(Failures.quote(text) + " is not a network such as '10.0.0.0/8'");
    }

    boolean contains(String text) {
        byte[] address = address(text);
        return address.length == addressBytes
                && new BigInteger(1, address).shiftRight(freeBits).equals(prefix);
    }

    /** Only literals reach Java's parser, and IPv6 in brackets, so that it never looks a name up. */
    private static byte[] address(String text) {
        boolean isIpv4 = IPV4.matcher(text).matches();
        if (!isIpv4 && !IPV6.matcher(text).matches()) {
            throw notAnAddress(text);
        }
        try {
            return InetAddress.getAllByName(isIpv4 ? text : "[" + text + "]")[0].getAddress();
        } catch (UnknownHostException malformed) {
            throw notAnAddress(text);
        }
    }

    private static TarnException notAnAddress(String text) {
        return Failures.invalidArgument(
                Failures.quote(text) + " is not an IP address. Use try to get NULL for such values");
    }
}
