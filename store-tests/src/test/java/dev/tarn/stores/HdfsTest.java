package dev.tarn.stores;

import static dev.tarn.stores.StoreContract.copy;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.SessionOptions;
import dev.tarn.projection.Location;
import dev.tarn.storage.hadoop.HadoopStores;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsTest extends StoreFixture implements StoreContract {
    private static MiniDFSCluster cluster;
    private static DistributedFileSystem files;

    private final String folder = "/" + UUID.randomUUID();

    @BeforeAll
    static void startCluster(@TempDir java.nio.file.Path data) throws IOException {
        cluster = HdfsCluster.start(data);
        files = cluster.getFileSystem();
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Override
    public StoreFixture fixture() {
        return this;
    }

    @Override
    String root() {
        return HdfsCluster.root(cluster) + folder;
    }

    @Override
    SessionOptions options() {
        return SessionOptions.defaults().withSetting("fs.defaultFS", HdfsCluster.root(cluster));
    }

    @Test
    void aLongListingIsPagedAndTheNameNodeMayBeLeftOut() throws IOException {
        for (int i = 0; i < 1100; i++) {
            files.mkdirs(path("t/p=" + (10_000 + i)));
        }
        put("t/p=11099/f", "7\n");
        assertThat(run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION 'hdfs://" + folder + "/t';"
                        + "SELECT * FROM t WHERE p > 11090"))
                .isEqualTo("7 11099");
        assertThat(run("""
                CREATE EXTERNAL TABLE u (id INT) PARTITIONED BY (p INT) LOCATION '@/t' TBLPROPERTIES
                ('projection.enabled'='true', 'projection.p.type'='integer', 'projection.p.range'='0,11099');
                SELECT * FROM u WHERE p > 11090""")).isEqualTo("7 11099");
    }

    @Test
    void aFailedWriteLeavesNoFolder() throws IOException {
        assertThat(failure("COPY (SELECT 1 / i FROM range(2) r(i)) TO '@/new/t/'")
                        .code())
                .isEqualTo(ErrorCode.DIVISION_BY_ZERO);
        assertThat(files.exists(new Path(folder))).isFalse();
    }

    @Test
    void safeModeRefusesAWriteAndKeepsTheData() throws IOException {
        run(copy("6", ""));
        files.setSafeMode(SafeModeAction.ENTER);
        try {
            assertThat(failure(copy("1", ", OVERWRITE"))).hasMessageContaining("safe mode");
            assertThat(run(SUMS)).isEqualTo("0 3; 1 5; 2 7");
        } finally {
            files.setSafeMode(SafeModeAction.LEAVE);
        }
    }

    @Test
    void theNextReaderFinishesACommitWhoseWriterDied() throws IOException {
        put("t/p=1/old", "1\n");
        put("t/p=1/new", "20\n");
        put("t/.tarn-commits/_staged-1/1", "30\n");
        put("t/.tarn-commits/_turn-1", "");
        files.setTimes(path("t/.tarn-commits/_turn-1"), 1, 1);
        put("t/.tarn-commits/_state", """
                tarn-store-journal 1 x
                publish p%3D1%2Fnew .tarn-commits%2F_staged-1%2F0\s
                publish p%3D2%2Fnew .tarn-commits%2F_staged-1%2F1\s
                delete p%3D1%2Fold
                end
                """);
        assertThat(run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION '@/t'; SELECT * FROM t"))
                .isEqualTo("20 1; 30 2");
    }

    @Test
    void aKilledWritersFilesAreSweptOnceTheyAreOld() throws IOException {
        put("t/.tarn-commits/_staged-old/0", "");
        put("t/.tarn-commits/_staged-new/0", "");
        files.setTimes(path("t/.tarn-commits/_staged-old"), 1, 1);
        run(copy("1", ""));
        assertThat(files.listStatus(path("t/.tarn-commits")))
                .extracting(status -> status.getPath().getName())
                .containsExactly("_staged-new", "_state");
    }

    @Test
    void aReplacedOrForbiddenFileIsAnError() throws Exception {
        put("t/f", "1\n");
        Location table = new Location(root() + "/t");
        try (Store store = UserGroupInformation.createRemoteUser("guest").doAs((PrivilegedExceptionAction<Store>)
                () -> HadoopStores.connect(new Location(HdfsCluster.root(cluster)), Map.of()))) {
            StoredEntry listed = store.list(table).get(0);
            assertThat(store.read(listed, 0, 1)).containsExactly('1');
            assertThat(store.find(listed.location().child("below"))).isNull();
            put("t/f", "2\n");
            assertThatThrownBy(() -> store.read(listed, 0, 1)).hasMessageContaining("was replaced");
            assertThatThrownBy(() -> store.checkChangeable(table)).hasMessageContaining("Permission denied");
            files.setPermission(path("t"), new FsPermission("700"));
            assertThatThrownBy(() -> store.list(table)).hasMessageContaining("Permission denied");
        }
    }

    private Path path(String relative) {
        return new Path(folder + "/" + relative);
    }

    private void put(String relative, String text) throws IOException {
        try (OutputStream out = files.create(path(relative))) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
