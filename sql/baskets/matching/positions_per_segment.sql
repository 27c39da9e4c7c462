select count(*) / count(distinct segment) from {{ positions }}
