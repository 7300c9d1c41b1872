package io.latent.io;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Memory;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** PNG images as matrices of brightness, from 0 for black to 1 for white, with a row for each row of pixels. */
public final class Png {
    private static final int WHITE = 255;
    // The decoded image, at its deepest, and the matrix.
    private static final int BYTES_PER_PIXEL = 12;

    private Png() {}

    /** Reads any PNG. Colour becomes its luma, and what is transparent shows white. */
    public static Matrix read(Path path) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        try (InputStream file = Files.newInputStream(path);
                ImageInputStream in = new MemoryCacheImageInputStream(new BufferedInputStream(file))) {
            reader.setInput(in, true, true);
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            Memory.require((double) width * height * BYTES_PER_PIXEL, "an image of " + width + " x " + height);
            return brightness(reader.read(0));
        } catch (IIOException unreadable) {
            throw new InvalidInputException("this is not a whole PNG image", unreadable);
        } finally {
            reader.dispose();
        }
    }

    private static Matrix brightness(BufferedImage image) {
        FloatMatrix matrix = FloatMatrix.zeros(image.getHeight(), image.getWidth());
        // Java takes grey samples as linear light, and would brighten them on the way to RGB.
        boolean grey = image.getColorModel().getNumColorComponents() == 1;
        double brightest = Math.scalb(1.0, image.getColorModel().getComponentSize(0)) - 1;
        boolean opaque = !image.getColorModel().hasAlpha();
        Raster raster = image.getRaster();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int colour = grey && opaque ? WHITE << 24 : image.getRGB(x, y);
                double light = grey ? raster.getSample(x, y, 0) / brightest : luma(colour);
                matrix.set(y, x, 1 - (1 - light) * (colour >>> 24) / WHITE);
            }
        }
        return matrix;
    }

    private static double luma(int rgb) {
        return (299 * ((rgb >> 16) & WHITE) + 587 * ((rgb >> 8) & WHITE) + 114 * (rgb & WHITE)) / (1000.0 * WHITE);
    }

    /** Writes 8-bit grey, with values beyond 0 and 1 as black and white, and leaves the stream open. */
    public static void write(Matrix brightness, OutputStream out) throws IOException {
        BufferedImage image = new BufferedImage(brightness.columns(), brightness.rows(), BufferedImage.TYPE_BYTE_GRAY);
        WritableRaster raster = image.getRaster();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                raster.setSample(x, y, 0, (int) Math.round(WHITE * Math.max(0, Math.min(1, brightness.get(y, x)))));
            }
        }
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }
}
