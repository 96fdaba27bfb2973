<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel>
  <title>{{ outlet.name }}</title>
  <link>{{ address }}/</link>
  <description>A sample outlet. Its news is fiction.</description>
  <language>en</language>
  {%- for article in outlet.articles|sort(attribute="hours_ago") %}
  <item>
    <title>{{ article.title }}</title>
    <link>{{ address }}/{{ article.slug }}</link>
    <guid>{{ address }}/{{ article.slug }}</guid>
    <pubDate>{{ article.hours_ago|ago|rfc822 }}</pubDate>
    <dc:creator>{{ article.author }}</dc:creator>
    <description>{{ article.teaser }}</description>
    {%- if outlet.get("full_text") %}
    <content:encoded>{% filter forceescape %}{% include "text.html" %}{% endfilter %}</content:encoded>
    {%- endif %}
  </item>
  {%- endfor %}
</channel>
</rss>
