package io.latent.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.internal.ColumnValues;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatingColumnsTest {
    private static Table table(String header, String row) {
        String[] names = header.split(" ", -1);
        String[] cells = row.split(" ", -1);
        return Table.of(IntStream.range(0, names.length)
                .<Column>mapToObj(i -> Double.isNaN(ColumnValues.number(cells[i]))
                        ? TextColumn.of(names[i], cells[i])
                        : NumberColumn.of(names[i], ColumnValues.number(cells[i])))
                .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "order_id customer_id thing quantity, 1 2 3 4, customer_id thing, quantity, ''",
        "InvoiceNo StockCode Description Quantity CustomerID, 1 2 mug 4 5, CustomerID StockCode, Quantity, ''",
        "user_id item_id session_id, 1 2 3, user_id item_id, '', ''",
        "user item event_time, 1 2 1700000000, user item, '', event_time",
        "user item watch_time, 1 2 120, user item, watch_time, ''",
        "user item helpful_votes overall unixReviewTime, 1 2 3 4 1700000000, user item, overall, unixReviewTime",
        "day who what grade, 2024-01-01 a x 5, who what, grade, day"
    })
    void findsEachPart(String header, String row, String ids, String rating, String time) {
        RatingColumns columns = RatingColumns.of(table(header, row));
        assertThat(String.join(" ", columns.names().subList(0, 2))).isEqualTo(ids);
        assertThat(columns.ratingName().orElse("")).isEqualTo(rating);
        assertThat(columns.timeName().orElse("")).isEqualTo(time);
    }

    @Test
    void basketsAreOrdersAndNotCustomers() {
        assertThat(RatingColumns.ofBaskets(table("customer_id order_id sku", "1 2 3"))
                        .names())
                .containsExactly("order_id", "sku");
    }

    @Test
    void repeatsAreRefusedIfTheirDatesCannotBeRead() {
        Table once = table("user item rating rated_at", "a x 5 01/02/2024");
        Table twice = once.select(new int[] {0, 0});
        assertThat(Ratings.of(once).size()).isEqualTo(1);
        assertThatThrownBy(() -> Ratings.of(twice))
                .hasMessageContainingAll("'01/02/2024'", "--columns user,item,rating");
        assertThat(RatingColumns.of(twice, List.of("user", "item", "rating"))
                        .ratings()
                        .size())
                .isEqualTo(2);
    }

    @Test
    void aRatingInDoubtMustBeNamed() {
        Table table = table("user item helpful grade", "1 2 3 4");
        assertThatThrownBy(() -> Ratings.of(table)).hasMessageContainingAll("helpful and grade", "--columns");
        assertThat(RatingColumns.of(table, List.of("user", "item", "grade"))
                        .ratings()
                        .value(0))
                .isEqualTo(4);
    }
}
