package dev.tarn.storage.hadoop;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.Store;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Makes clients. Each is new: Hadoop's cache would share one between different credentials. */
public final class HadoopStores {
    private HadoopStores() {}

    /** A client for the bucket or the cluster with this root. */
    public static Store connect(Location root, Map<String, String> settings) {
        return connect(root, HadoopSettings.load(settings, System.getenv()));
    }

    /** The same with a configuration that a host program has made. It is not changed. */
    public static Store connect(Location root, Configuration base) {
        Configuration configuration = new Configuration(base);
        if (root.text().startsWith("oss:")) {
            OssMapping.apply(root, configuration, System.getenv());
        }
        HadoopSettings settings = new HadoopSettings(configuration);
        try {
            return root.text().startsWith("hdfs:") ? new HdfsStore(root, settings) : new S3Store(root, settings);
        } catch (TarnException worded) {
            throw worded;
        } catch (IOException | RuntimeException e) {
            throw settings.failure(
                    ErrorCode.IO_ERROR,
                    "connect to",
                    root,
                    HadoopSettings.reasonOf(e) + "; check the location and the fs.* settings");
        }
    }
}
