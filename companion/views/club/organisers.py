"""Signing in, and who else may."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from companion.club import organisers
from companion.play.perform import is_request_key
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Text
from companion.views.access import form_page, organisers_only, phones_url

LONGEST_PASSWORD = 200


class Password(forms.CharField):
    def __init__(self, label: str, new: bool = False) -> None:
        super().__init__(
            label=label,
            max_length=LONGEST_PASSWORD,
            strip=False,
            validators=[validate_password] if new else [],
            help_text="At least 8 characters. If you lose it, kneeboard reset-password gives another." if new else "",
            widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
        )


def _name_field() -> Text:
    field = Text("Your name", required=True)
    field.widget.attrs["autocomplete"] = "username"
    return field


class SignInForm(forms.Form):
    username = _name_field()
    password = Password("Password")


class NewOrganiserForm(forms.Form):
    username = _name_field()
    password = Password("Choose a password", new=True)


class PasswordForm(forms.Form):
    password = Password("Your password now")
    new_password = Password("New password", new=True)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _show(request: HttpRequest, template: str, form: forms.Form, **context: Any) -> HttpResponse:
    return render(request, f"club/{template}.html", {"form": form, **context}, status=400 if form.errors else 200)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(_posted(request))
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        if organiser := authenticate(request, username=organisers.spelling_of(name) or name, password=password):
            login(request, organiser)
            wanted = request.GET.get("next", "")
            local = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if local else "club")
        form.add_error(None, "That name and password do not match. Try again.")
    return _show(request, "sign_in", form, nobody=not organisers.names())


def locked_out(request: HttpRequest, *_: object, **__: object) -> HttpResponse:
    """Called by django-axes in place of the sign-in page."""
    wait = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"form": SignInForm(), "refusal": f"Too many wrong passwords. Wait {wait // 60} minutes, then try again."}
    response = render(request, "club/sign_in.html", context, status=429)
    response["Retry-After"] = wait
    return response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "You are signed out.")
    return redirect("club")


@form_page
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = organisers.invitation(token)
    if invitation is None:
        raise Http404(organisers.SPENT)
    form = NewOrganiserForm(_posted(request))
    if form.is_valid():
        try:
            organiser = organisers.accept(token, form.cleaned_data["username"], form.cleaned_data["password"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, organiser, "django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"Welcome, {organiser.username}. You are now an organiser.")
            return redirect("club")
    return _show(request, "invitation", form, invited_by=invitation.invited_by)


def _invite_once(request: HttpRequest, me: str) -> str:
    """Return the path of an invitation. A reload gets the same one, and does not revive one that is spent."""
    key = request.POST.get("key", "")
    if not is_request_key(key):
        return organisers.invite(me)
    token, keys = organisers.token_for(me, key), request.session.get("invitations", [])
    if key in keys and not organisers.invitation(token):
        raise Refusal("That invitation has been used or withdrawn. Tap Invite an organiser for another.")
    link = organisers.invite(me, token)
    if key not in keys:
        request.session["invitations"] = [*keys, key][-organisers.MOST_ORGANISERS :]
    return link


@organisers_only
@form_page
def list_organisers(request: HttpRequest) -> HttpResponse:
    me, context = request.user.get_username(), dict[str, Any]()
    verb, _, subject = request.POST.get("do", "").partition(" ")
    try:
        if verb == "invite":
            context["link"] = phones_url(request, _invite_once(request, me))
        elif verb == "remove":
            organisers.remove(subject, me)
            messages.success(request, f"{subject} is no longer an organiser.")
            return redirect("organisers")
        elif verb == "withdraw" and subject.isalnum():
            organisers.open_invitations().filter(digest=subject).delete()
            messages.success(request, "That link no longer works.")
            return redirect("organisers")
    except Refusal as refusal:
        context["refusal"] = refusal
    context |= {"me": me, "names": organisers.names(), "invitations": organisers.open_invitations().order_by("made")}
    return render(request, "club/organisers.html", context, status=400 if "refusal" in context else 200)


@organisers_only
@form_page
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(_posted(request))
    if form.is_valid():
        # Through authenticate(), so that guesses made on a phone left signed in are throttled too.
        me = authenticate(request, username=request.user.get_username(), password=form.cleaned_data["password"])
        if isinstance(me, User):
            me.set_password(form.cleaned_data["new_password"])
            me.save(update_fields=["password"])
            update_session_auth_hash(request, me)
            messages.success(request, "Your password is changed, and your other phones are signed out.")
            return redirect("club")
        form.add_error("password", "That is not your password.")
    return _show(request, "password", form)


urlpatterns = [
    path("club/sign-in/", sign_in, name="sign-in"),
    path("club/sign-out/", sign_out, name="sign-out"),
    path("club/invitation/<slug:token>/", accept_invitation, name="invitation"),
    path("club/organisers/", list_organisers, name="organisers"),
    path("club/password/", change_password, name="password"),
]
