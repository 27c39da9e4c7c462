select count(*) from {{ items }} having count(*) > 0
