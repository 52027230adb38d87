from rest_framework.pagination import PageNumberPagination

from tournaments import limits


class Paging(PageNumberPagination):
    page_size = 200
    page_size_query_param = "page_size"
    max_page_size = limits.ENTRANTS
