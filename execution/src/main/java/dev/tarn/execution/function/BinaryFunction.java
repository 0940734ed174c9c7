package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.execution.function.kernel.Kernel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** Encodings and digests. */
enum BinaryFunction implements ScalarFunction {
    TO_UTF8,
    FROM_UTF8,
    TO_HEX,
    FROM_HEX,
    TO_BASE64,
    FROM_BASE64,
    MD5,
    SHA1,
    SHA256,
    SHA512,
    CRC32;

    @Override
    public String overloads() {
        return switch (this) {
            case TO_UTF8, FROM_HEX, FROM_BASE64 -> "varchar -> binary";
            case FROM_UTF8, TO_HEX, TO_BASE64 -> "binary -> varchar";
            case MD5, SHA1, SHA256, SHA512 -> "binary -> binary";
            case CRC32 -> "binary -> bigint";
        };
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case TO_UTF8, FROM_UTF8 ->
                Casts.bind(call.argument(0), call.result(), call.context().zone(), false);
            case TO_HEX ->
                ofRows(row -> row.setString(HexFormat.of().withUpperCase().formatHex(row.bytes(0))));
            case FROM_HEX -> decoding("hexadecimal", HexFormat.of()::parseHex);
            case TO_BASE64 -> ofRows(row -> row.setBytes(Base64.getEncoder().encode(row.bytes(0))));
            case FROM_BASE64 -> decoding("base64", Base64.getDecoder()::decode);
            case MD5 -> digest("MD5");
            case SHA1 -> digest("SHA-1");
            case SHA256 -> digest("SHA-256");
            case SHA512 -> digest("SHA-512");
            case CRC32 -> checksum(new CRC32());
        };
    }

    private static Kernel decoding(String encoding, Function<String, byte[]> decoder) {
        return ofRows(row -> {
            try {
                row.setBytes(decoder.apply(row.string(0)));
            } catch (IllegalArgumentException malformed) {
                throw Failures.invalidArgument(Failures.quote(row.string(0)) + " is not " + encoding);
            }
        });
    }

    private static Kernel digest(String algorithm) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return ofRows(row -> row.setBytes(digest.digest(row.bytes(0))));
        } catch (NoSuchAlgorithmException e) {
            throw new TarnException(ErrorCode.NOT_SUPPORTED, "This Java runtime does not offer " + algorithm, e);
        }
    }

    private static Kernel checksum(Checksum checksum) {
        return ofRows(row -> {
            checksum.reset();
            checksum.update(row.bytes(0));
            row.setLong(checksum.getValue());
        });
    }
}
