"""Mail that no general wrote."""
import itertools

HEADS = [
    "From: seller{n}@spam.example\nSubject: An offer",
    "From: seller{n}@spam.example\nContent-Type: text/html",
    "From: {general}\nSubject: Orders",
    "From: recruit{n}@spam.example\nSubject: Join",
    "From: {general}\nAuto-Submitted: auto-replied",
    "From: news@list.example\nList-Id: <news.list.example>",
    "From: MAILER-DAEMON@spam.example\nX-Failed-Recipients: nobody{n}@spam.example",
    "Subject: From nobody",
]
BODY = "<p>4th Armored Division march to Vire, and buy our watches.</p>\n" * 60

serials = itertools.count()


def junk(count, general):
    """Of about 4 KB each. One in eight is forged in the general's name."""
    for n in itertools.islice(serials, count):
        head = HEADS[n % len(HEADS)].format(n=n, general=general)
        yield f"{head}\nMessage-ID: <{n}@spam.example>\n\n{BODY}".encode()
