select * from {{ rules }}
