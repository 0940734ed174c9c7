package dev.tarn.storage.hadoop;

import static dev.tarn.storage.hadoop.S3Bucket.keyOf;
import static dev.tarn.storage.hadoop.S3Requests.codeOf;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import dev.tarn.storage.store.Upload;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.hadoop.fs.s3a.impl.PutObjectOptions;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket of S3, or of a store that speaks its protocol. A folder is a prefix that some key has. */
final class S3Store implements Store {
    private static final int PAGE = 1000;

    private final Object identity = new Object();
    private final Duration lockTimeout;
    private final S3Bucket bucket;
    private final S3Requests requests;
    private final S3Uploads uploads;

    S3Store(Location root, HadoopSettings settings) throws IOException {
        this.lockTimeout = settings.lockTimeout();
        this.bucket = S3Bucket.open(root, settings);
        this.requests = bucket.requests();
        this.uploads = new S3Uploads(bucket);
    }

    @Override
    public @Nullable List<StoredEntry> list(Location folder, IntPredicate wantsMore) {
        String prefix = prefixOf(folder);
        List<StoredEntry> entries = new ArrayList<>();
        boolean exists = prefix.isEmpty();
        String token = null;
        int pages = 0;
        do {
            ListObjectsV2Response page = page(folder, prefix, token, PAGE);
            exists |= !isEmpty(page);
            for (S3Object object : page.contents()) {
                // A key that ends in a slash marks a folder.
                if (!object.key().endsWith("/")) {
                    entries.add(file(folder.child(object.key().substring(prefix.length())), object));
                }
            }
            page.commonPrefixes().forEach(below -> entries.add(folder(child(folder, prefix, below.prefix()))));
            token = page.isTruncated() ? page.nextContinuationToken() : null;
        } while (token != null && wantsMore.test(++pages));
        entries.sort(Comparator.comparing(StoredEntry::name).thenComparing(entry -> !entry.isFolder()));
        // Some tools mark a folder by an empty object of its name.
        List<StoredEntry> distinct = new ArrayList<>(entries.size());
        for (StoredEntry entry : entries) {
            if (entry.size() > 0
                    || distinct.isEmpty()
                    || !distinct.get(distinct.size() - 1).name().equals(entry.name())) {
                distinct.add(entry);
            }
        }
        return exists ? distinct : null;
    }

    @Override
    public @Nullable StoredEntry find(Location location) {
        try {
            if (hasKeysBelow(location)) {
                return folder(location);
            }
        } catch (TarnException failure) {
            // One may be allowed to read a file, and not to list.
            StoredEntry file =
                    failure.code() == ErrorCode.ACCESS_DENIED && location.parent() != null ? head(location) : null;
            if (file == null) {
                throw failure;
            }
            return file;
        }
        return head(location);
    }

    @Override
    public byte[] read(StoredEntry file, long position, int length) {
        String tag = file.version().tag();
        GetObjectRequest request = bucket.factory()
                .newGetObjectRequestBuilder(keyOf(file.location()))
                .range("bytes=" + position + "-" + (position + length - 1))
                .ifMatch(tag.startsWith("\"") ? tag : null)
                .build();
        return requests.send("read", file.location(), () -> {
            try (ResponseInputStream<GetObjectResponse> body = bucket.client().getObject(request)) {
                GetObjectResponse reply = body.response();
                // Not every server heeds If-Match.
                boolean same = tagOf(reply.eTag(), reply.lastModified()).equalsIgnoreCase(tag);
                if (!same || !Objects.equals(reply.contentLength(), (long) length)) {
                    body.abort();
                    if (!same) {
                        throw HadoopSettings.changed(file.location());
                    }
                    throw new IOException("it sent another range than was asked for");
                }
                byte[] bytes = new byte[length];
                if (body.readNBytes(bytes, 0, length) < length) {
                    throw new EOFException("the reply was cut short");
                }
                return bytes;
            } catch (S3Exception reply) {
                if (reply.statusCode() == 412 || reply.statusCode() == 416 || isNoSuchKey(reply)) {
                    throw HadoopSettings.changed(file.location());
                }
                throw reply;
            }
        });
    }

    @Override
    public byte @Nullable [] get(Location file) {
        GetObjectRequest request =
                bucket.factory().newGetObjectRequestBuilder(keyOf(file)).build();
        return requests.lookUp("read", file, () -> {
            try {
                return bucket.client().getObjectAsBytes(request).asByteArrayUnsafe();
            } catch (S3Exception reply) {
                if (isNoSuchKey(reply)) {
                    return null;
                }
                throw reply;
            }
        });
    }

    @Override
    public void put(Location file, byte[] content) {
        // An archive's storage class would make it unreadable.
        var request = bucket.factory()
                .newPutObjectRequestBuilder(keyOf(file), PutObjectOptions.defaultOptions(), content.length, false)
                .storageClass((String) null)
                .build();
        requests.send("write", file, () -> bucket.client().putObject(request, RequestBody.fromBytes(content)));
    }

    @Override
    public boolean replace(Location file, Location source) {
        var request = bucket.factory()
                .newCopyObjectRequestBuilder(
                        keyOf(source), keyOf(file), HeadObjectResponse.builder().build())
                .sourceBucket(bucket.name())
                .sourceKey(keyOf(source))
                .destinationBucket(bucket.name())
                .destinationKey(keyOf(file))
                .build();
        return requests.send("write", file, () -> {
            try {
                bucket.client().copyObject(request);
                return true;
            } catch (S3Exception reply) {
                if (isNoSuchKey(reply)) {
                    return false;
                }
                throw reply;
            }
        });
    }

    @Override
    public void delete(Location file) {
        requests.send("delete", file, () -> deleteOnce(file));
    }

    @Override
    public void deleteIf(Location file, Predicate<StoredEntry> condition) {
        requests.lookUp("delete", file, () -> {
            StoredEntry now = head(file);
            return now != null && condition.test(now) ? deleteOnce(file) : null;
        });
    }

    @Override
    public Upload upload(FileChannel content, Location destination, Location scratch, Cancellation cancellation) {
        return new Upload(destination, scratch, uploads.send(content, destination, cancellation));
    }

    @Override
    public void checkPublishable(Upload upload) {
        uploads.checkOpen(upload);
    }

    /** S3 cannot be asked. A policy that forbids deleting at all has stopped the writer from giving back its first turn. */
    @Override
    public void checkChangeable(Location folder) {}

    @Override
    public void publish(Upload upload) {
        if (!uploads.complete(upload) && head(upload.destination()) == null) {
            throw S3Uploads.lost(upload);
        }
    }

    @Override
    public void discard(Upload upload) {
        uploads.abort(upload.destination(), upload.receipt());
    }

    @Override
    public List<Upload> uploadsBefore(Instant time, Location folder) {
        return uploads.begunBefore(time, folder, prefixOf(folder));
    }

    @Override
    public boolean keepsEmptyFolders() {
        return false;
    }

    @Override
    public boolean deleteIfEmpty(Location folder) {
        return false;
    }

    @Override
    public Duration lockTimeout() {
        return lockTimeout;
    }

    @Override
    public void close() {
        bucket.close();
    }

    private DeleteObjectResponse deleteOnce(Location file) {
        return bucket.client()
                .deleteObject(bucket.factory()
                        .newDeleteObjectRequestBuilder(keyOf(file))
                        .build());
    }

    private ListObjectsV2Response page(Location folder, String prefix, @Nullable String token, int size) {
        var request = bucket.factory()
                .newListObjectsV2RequestBuilder(prefix, "/", size)
                .encodingType(EncodingType.URL)
                .continuationToken(token)
                .build();
        return requests.send("list", folder, () -> {
            ListObjectsV2Response page = bucket.client().listObjectsV2(request);
            String next = Objects.requireNonNullElse(page.nextContinuationToken(), "");
            if (page.isTruncated() == null || (page.isTruncated() && (next.isEmpty() || next.equals(token)))) {
                throw new IOException("its listing does not say how it goes on");
            }
            return page;
        });
    }

    /** A page can be empty and still have a next. */
    private boolean hasKeysBelow(Location folder) {
        ListObjectsV2Response page = page(folder, prefixOf(folder), null, 1);
        return !isEmpty(page) || folder.parent() == null || (page.isTruncated() && list(folder) != null);
    }

    private @Nullable StoredEntry head(Location file) {
        var request = bucket.factory().newHeadObjectRequestBuilder(keyOf(file)).build();
        try {
            return requests.lookUp("read", file, () -> {
                try {
                    HeadObjectResponse reply = bucket.client().headObject(request);
                    return file(file, reply.contentLength(), reply.eTag(), reply.lastModified());
                } catch (S3Exception reply) {
                    if (reply.statusCode() == 404) {
                        return null;
                    }
                    throw reply;
                }
            });
        } catch (TarnException failure) {
            // S3 also denies a missing key to whoever may list only a part of the bucket.
            if (failure.code() == ErrorCode.ACCESS_DENIED
                    && page(file, keyOf(file), null, 1).contents().stream()
                            .noneMatch(object -> object.key().equals(keyOf(file)))) {
                return null;
            }
            throw failure;
        }
    }

    private static Location child(Location folder, String prefix, String below) {
        String name = below.substring(prefix.length(), below.length() - 1);
        if (name.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_LOCATION,
                    "Cannot list " + folder + ": keys there start with '" + below
                            + "', and no location can name a doubled slash; copy them to keys without it");
        }
        return folder.child(name);
    }

    private StoredEntry file(Location location, S3Object object) {
        return file(location, object.size(), object.eTag(), object.lastModified());
    }

    private StoredEntry file(Location location, long size, @Nullable String eTag, Instant modified) {
        return new StoredEntry(
                location, false, size, modified, new StoredEntry.Version(identity, tagOf(eTag, modified), size));
    }

    private StoredEntry folder(Location location) {
        return new StoredEntry(location, true, 0, Instant.EPOCH, new StoredEntry.Version(identity, "", 0));
    }

    /** The ETag in quotes, or for a server that keeps none the time in seconds. */
    private static String tagOf(@Nullable String eTag, Instant modified) {
        return eTag == null ? Long.toString(modified.getEpochSecond()) : '"' + eTag.replace("\"", "") + '"';
    }

    private static String prefixOf(Location folder) {
        return folder.parent() == null ? "" : keyOf(folder) + "/";
    }

    private static boolean isEmpty(ListObjectsV2Response page) {
        return page.contents().isEmpty() && page.commonPrefixes().isEmpty();
    }

    private static boolean isNoSuchKey(S3Exception reply) {
        return codeOf(reply).equals("NoSuchKey");
    }
}
