import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.*;

/**
 * Runs a solution once per case in one living JVM, each time under a new class loader, so that its
 * statics start afresh. running/warm.py describes the protocol; before it, the judge sends the
 * classes, in which calls to System.exit have been redirected to {@link #exit}.
 */
public class WarmServer {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final File OUTPUT = new File("/dev/fd/1");
    private static volatile boolean failed;
    private static volatile long outputAtExit;

    private static final class Exit extends Error {
        Exit() { super(null, null, false, false); }
    }

    private static final class Loader extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = CLASSES.get(name);
            if (code == null) return Class.forName(name, false, WarmServer.class.getClassLoader());
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        }
    }

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override public void uncaughtException(Thread thread, Throwable error) {
            if (!(error instanceof Exit) && !(error.getCause() instanceof Exit)) failed = true;
        }
    };

    public static void exit(int status) {
        if (status != 0) failed = true;
        if (outputAtExit < 0) outputAtExit = OUTPUT.length();
        throw new Exit();
    }

    public static void main(String[] arguments) throws Exception {
        Constructor<FileDescriptor> byNumber = FileDescriptor.class.getDeclaredConstructor(int.class);
        byNumber.setAccessible(true);
        FileDescriptor channel = byNumber.newInstance(3);
        DataInputStream requests = new DataInputStream(new FileInputStream(channel));
        OutputStream replies = new FileOutputStream(channel);
        for (int left = requests.readInt(); left > 0; left--) {
            String name = requests.readUTF();
            CLASSES.put(name, new byte[requests.readInt()]);
            requests.readFully(CLASSES.get(name));
        }
        do {
            long reply = failed ? -1 : 0;
            replies.write(ByteBuffer.allocate(8).order(ByteOrder.nativeOrder()).putLong(reply).array());
        } while (requests.read() >= 0 && runCase(arguments[0]));
        Runtime.getRuntime().halt(0);
    }

    /** Returns whether this JVM is still fit for another case. */
    private static boolean runCase(String mainClass) throws Exception {
        failed = false;
        outputAtExit = -1;
        connectStreams();
        Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        new Thread(THREADS, () -> {
            try {
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException error) {
                THREADS.uncaughtException(null, error);
            }
        }, "main").start();
        for (Thread[] alive = new Thread[1]; THREADS.enumerate(alive) > 0; alive[0].join()) {
            if (alive[0].isDaemon()) return false;
        }
        // A real exit would not have let a finally block, or another thread, write any more.
        if (outputAtExit >= 0 && outputAtExit != OUTPUT.length()) failed = true;
        return FileDescriptor.in.valid() && FileDescriptor.out.valid();
    }

    /** Streams like the JVM's own, unflushed bytes lost and all, but closing them spares the files. */
    private static void connectStreams() throws Exception {
        System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
            @Override public void close() {}
        }));
        System.setOut(new PrintStream(new BufferedOutputStream(new OutputStream() {
            @Override public void write(int value) throws IOException { STDOUT.write(value); }
            @Override public void write(byte[] bytes, int start, int count) throws IOException {
                STDOUT.write(bytes, start, count);
            }
        }), true, "UTF-8"));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }
}
