select name as scope, label as value from {{ domains }}
