select sum(value) as value from {{ "(select %s as value from %s) as entries" % (db.explode("amounts"), baskets) if value == "items" else baskets }}
