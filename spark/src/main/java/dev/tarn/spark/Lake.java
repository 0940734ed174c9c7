package dev.tarn.spark;

import dev.tarn.storage.catalog.CatalogStore;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.hadoop.HadoopStores;
import dev.tarn.storage.remote.Stores;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.classic.SparkSession;

/** One Spark session's way to a catalog file and to its tables' folders. Spark never closes a catalog. */
final class Lake {
    private final CatalogOptions options;
    private final SparkSession spark;
    private final Stores stores;
    private final CatalogStore catalog;

    Lake(CatalogOptions options, SparkSession spark) {
        this.options = options;
        this.spark = spark;
        this.stores = new Stores(options.mounts(), (root, settings) -> HadoopStores.connect(root, hadoop(spark)));
        this.catalog = CatalogStore.open(options.file(), this::files);
    }

    CatalogOptions options() {
        return options;
    }

    SparkSession spark() {
        return spark;
    }

    CatalogStore catalog() {
        return catalog;
    }

    /** The settings are passed so that a change of credentials brings new clients. */
    FileSystem files() {
        return stores.files(hadoop(spark).getPropsWithPrefix("fs."));
    }

    private static Configuration hadoop(SparkSession spark) {
        return spark.sessionState().newHadoopConf();
    }
}
