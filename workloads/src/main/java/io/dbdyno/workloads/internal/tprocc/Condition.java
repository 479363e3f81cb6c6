package io.dbdyno.workloads.internal.tprocc;

/** The consistency conditions of TPC-C. Numbers 10 and 12 fail on HammerDB's data by design. */
enum Condition {
    WAREHOUSE_YTD(1, "w_ytd is the sum of its districts' d_ytd"),
    NEXT_ORDER(2, "d_next_o_id - 1 is the highest o_id and the highest no_o_id"),
    NO_HOLES(3, "a district's new_order ids have no holes"),
    DISTRICT_LINES(4, "a district has as many order lines as the sum of its o_ol_cnt"),
    CARRIER(5, "an order has either a carrier or a new_order row"),
    ORDER_LINES(6, "an order has o_ol_cnt lines"),
    DELIVERY_DATE(7, "a line has a delivery date exactly when its order has a carrier"),
    WAREHOUSE_HISTORY(8, "w_ytd is the sum of its h_amount"),
    DISTRICT_HISTORY(9, "d_ytd is the sum of its h_amount"),
    BALANCE_HISTORY(10, "c_balance is the delivered amount less the sum of its h_amount"),
    DELIVERED_ORDERS(11, "a district's orders less its new_order rows are those with a carrier, at least 2,100"),
    BALANCE_YTD(12, "c_balance + c_ytd_payment is the delivered amount");

    final int number;
    final String rule;

    Condition(int number, String rule) {
        this.number = number;
        this.rule = rule;
    }

    boolean holdsUnder(Rules rules) {
        return rules == Rules.SPECIFICATION || (this != BALANCE_HISTORY && this != BALANCE_YTD);
    }
}
