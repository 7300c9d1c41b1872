package io.latent.io;

import io.latent.parallel.Context;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** An in-memory DuckDB, which reads and writes Parquet. It never fetches or loads an extension, and never spills to disk. */
final class DuckDb {
    private DuckDb() {}

    static Connection open(Context context) throws SQLException, IOException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", "");
        settings.setProperty("threads", Integer.toString(context.threads()));
        try {
            return driver().connect("jdbc:duckdb:", settings);
        } catch (LinkageError unloadable) {
            throw new IOException(
                    "Parquet needs DuckDB's native code, which could not be unpacked and run in "
                            + System.getProperty("java.io.tmpdir")
                            + ". If that folder is full or forbids programs, name another with -Djava.io.tmpdir",
                    unloadable);
        }
    }

    private static Driver driver() {
        try {
            return Class.forName("org.duckdb.DuckDBDriver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException absent) {
            throw new IllegalStateException("Parquet needs org.duckdb:duckdb_jdbc on the class path", absent);
        }
    }

    /** Returns a name as SQL may safely hold it. */
    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Returns the line of an error that says what is wrong. */
    static String reason(Exception failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }
}
