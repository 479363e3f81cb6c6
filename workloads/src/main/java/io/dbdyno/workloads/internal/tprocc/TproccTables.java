package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.DataSet;
import java.util.List;
import java.util.stream.Stream;

/** The nine tables' visible columns and keys, in the order of {@code tables.sql}. */
final class TproccTables {
    static final DataSet.Table WAREHOUSE =
            table("warehouse", "w_id w_ytd w_tax w_name w_street_1 w_street_2 w_city w_state w_zip", "w_id");
    static final DataSet.Table DISTRICT = table(
            "district",
            "d_id d_w_id d_ytd d_tax d_next_o_id d_name d_street_1 d_street_2 d_city d_state d_zip",
            "d_w_id d_id");
    static final DataSet.Table CUSTOMER = table(
            "customer",
            "c_id c_d_id c_w_id c_first c_middle c_last c_street_1 c_street_2 c_city c_state c_zip c_phone c_since"
                    + " c_credit c_credit_lim c_discount c_balance c_ytd_payment c_payment_cnt c_delivery_cnt c_data",
            "c_w_id c_d_id c_id",
            "c_w_id c_d_id c_last c_first");
    static final DataSet.Table HISTORY =
            table("history", "h_c_id h_c_d_id h_c_w_id h_d_id h_w_id h_date h_amount h_data", "");
    static final DataSet.Table ITEM = table("item", "i_id i_im_id i_name i_price i_data", "i_id");
    static final DataSet.Table STOCK = table(
            "stock",
            "s_i_id s_w_id s_quantity s_dist_01 s_dist_02 s_dist_03 s_dist_04 s_dist_05 s_dist_06 s_dist_07"
                    + " s_dist_08 s_dist_09 s_dist_10 s_ytd s_order_cnt s_remote_cnt s_data",
            "s_w_id s_i_id");
    static final DataSet.Table ORDERS = table(
            "orders",
            "o_id o_w_id o_d_id o_c_id o_carrier_id o_ol_cnt o_all_local o_entry_d",
            "o_w_id o_d_id o_id",
            "o_w_id o_d_id o_c_id o_id");
    static final DataSet.Table NEW_ORDER = table("new_order", "no_w_id no_d_id no_o_id", "no_w_id no_d_id no_o_id");
    static final DataSet.Table ORDER_LINE = table(
            "order_line",
            "ol_w_id ol_d_id ol_o_id ol_number ol_i_id ol_delivery_d ol_amount ol_supply_w_id ol_quantity ol_dist_info",
            "ol_w_id ol_d_id ol_o_id ol_number");

    static final List<DataSet.Table> ALL =
            List.of(WAREHOUSE, DISTRICT, CUSTOMER, HISTORY, ITEM, STOCK, ORDERS, NEW_ORDER, ORDER_LINE);

    private TproccTables() {}

    private static DataSet.Table table(String name, String columns, String primaryKey, String... indexes) {
        return new DataSet.Table(
                name,
                words(columns),
                words(primaryKey),
                Stream.of(indexes).map(TproccTables::words).toList());
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
