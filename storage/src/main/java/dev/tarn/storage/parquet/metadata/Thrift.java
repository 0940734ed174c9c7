package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.encoding.ByteSink;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.TSerializable;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;

/** Reads and writes parquet-java's structures straight from and to off-heap memory. */
public final class Thrift {
    private Thrift() {}

    /** Fills the structure, and leaves the source after it. No string or list may claim more than the source has. */
    public static <T extends TSerializable> T read(ByteSource source, T structure) {
        try {
            structure.read(new TCompactProtocol(new Input(source), source.remaining(), source.remaining()));
            return structure;
        } catch (TException | RuntimeException | StackOverflowError e) {
            throw new CorruptDataException("its " + structure.getClass().getSimpleName() + " cannot be parsed", e);
        }
    }

    public static void write(TSerializable structure, ByteSink sink) {
        try {
            structure.write(new TCompactProtocol(new Output(sink)));
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class Input extends MemoryTransport {
        private final ByteSource source;

        Input(ByteSource source) {
            this.source = source;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            if (length == 1) {
                bytes[offset] = (byte) source.readByte();
            } else {
                Memory.copy(source.take(length), bytes, offset, length);
            }
            return length;
        }
    }

    private static final class Output extends MemoryTransport {
        private final ByteSink sink;

        Output(ByteSink sink) {
            this.sink = sink;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (length == 1) {
                sink.writeByte(bytes[offset]);
            } else {
                Memory.copy(bytes, offset, sink.allocate(length), length);
            }
        }
    }

    /** Memory has no connection to manage and no messages to measure. */
    private abstract static class MemoryTransport extends TTransport {
        @Override
        public int read(byte[] bytes, int offset, int length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void checkReadBytesAvailable(long count) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
