package io.latent.spark;

import io.latent.catalogue.Models;
import io.latent.model.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;

/** Model files on any file system that Spark can reach. */
final class ModelPaths {
    private ModelPaths() {}

    static Model read(String path, Configuration hadoop) throws IOException {
        Path file = new Path(path);
        FileSystem files = file.getFileSystem(hadoop);
        if (files instanceof LocalFileSystem local) {
            return Models.load(local.pathToFile(file).toPath(), Model.class);
        }
        try (InputStream in = files.open(file)) {
            return Models.load(in, Model.class);
        }
    }

    /** Writes a model file, whole or not at all. */
    static void write(Model model, String path, Configuration hadoop) throws IOException {
        Path file = new Path(path);
        FileSystem files = file.getFileSystem(hadoop);
        if (files instanceof LocalFileSystem local) {
            // Hadoop would leave a checksum beside it, which goes stale when the command line saves over the file.
            local.mkdirs(local.makeQualified(file).getParent());
            model.save(local.pathToFile(file).toPath());
            return;
        }
        Path partial = file.suffix("." + java.util.UUID.randomUUID() + ".partial");
        try (OutputStream out = files.create(partial, false)) {
            model.save(out);
        }
        FileContext.getFileContext(files.getUri(), hadoop).rename(partial, file, Rename.OVERWRITE);
    }
}
