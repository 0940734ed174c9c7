package dev.tarn.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.gaul.s3proxy.BlobStores;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** S3Proxy on the loopback address, with its objects in memory. It checks signatures. */
final class S3Server {
    static final String ACCESS_KEY = "made-up-identity";
    static final String SECRET_KEY = "made-up-SECRET-1234";
    static final BlobStore BLOBS = BlobStores.create("transient", new Properties());
    static final int PORT =
            start(builder().endpoint(URI.create("http://127.0.0.1:0"))).getPort();

    private static final AtomicInteger BUCKETS = new AtomicInteger();

    private S3Server() {}

    /** A second face of the same objects. */
    static S3Proxy startSecure(Path keyStore, String password) {
        return start(
                builder().secureEndpoint(URI.create("https://127.0.0.1:0")).keyStore(keyStore.toString(), password));
    }

    static String newBucket() {
        String name = "bucket-" + BUCKETS.incrementAndGet();
        BLOBS.createContainer(name);
        return name;
    }

    static void put(String bucket, String key, String text) {
        byte[] content = text.getBytes(UTF_8);
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(bucket)
                .key(key)
                .contentLength((long) content.length)
                .build();
        BLOBS.putBlob(request, new ByteArrayInputStream(content));
    }

    static List<String> keys(String bucket) {
        return BLOBS.list(bucket).contents().stream().map(S3Object::key).toList();
    }

    static int openUploads(String bucket) {
        return BLOBS.listMultipartUploads(bucket).size();
    }

    private static S3Proxy.Builder builder() {
        return S3Proxy.builder().blobStore(BLOBS).awsAuthentication(AuthenticationType.AWS_V4, ACCESS_KEY, SECRET_KEY);
    }

    private static S3Proxy start(S3Proxy.Builder builder) {
        try {
            S3Proxy server = builder.build();
            server.start();
            return server;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
