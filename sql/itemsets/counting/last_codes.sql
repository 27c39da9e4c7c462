select segment, max(item) as last_code from {{ items }} group by segment
