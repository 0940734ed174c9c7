package dev.tarn.stores;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Starts a name node and one data node on the loopback address. */
final class HdfsCluster {
    private HdfsCluster() {}

    static MiniDFSCluster start(Path folder) {
        Configuration configuration = new Configuration();
        configuration.set("dfs.datanode.hostname", "127.0.0.1");
        configuration.set("dfs.namenode.edits.noeditlogchannelflush", "true");
        configuration.set("dfs.namenode.redundancy.considerLoad", "false");
        try {
            return new MiniDFSCluster.Builder(configuration, folder.toFile()).build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String root(MiniDFSCluster cluster) {
        return "hdfs://127.0.0.1:" + cluster.getNameNodePort();
    }
}
