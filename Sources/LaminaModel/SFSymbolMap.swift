/// Maps the most used SF Symbols to the closest Material icons.
package enum SFSymbolMap {
    private static let rows: String = """
        airplane=flight airplayaudio=airplay alarm=alarm antenna.radiowaves.left.and.right=sensors archivebox=archive
        arrow.clockwise=refresh arrow.counterclockwise=replay arrow.down=arrow_downward
        arrow.down.circle=arrow_circle_down arrow.left=arrow_back arrow.right=arrow_forward
        arrow.triangle.2.circlepath=sync arrow.up=arrow_upward arrow.up.arrow.down=swap_vert
        arrow.up.circle=arrow_circle_up arrow.up.left.and.arrow.down.right=open_in_full arrow.up.right=north_east
        arrow.uturn.backward=undo arrow.uturn.forward=redo arrowshape.turn.up.left=reply backward=fast_rewind
        backward.end=skip_previous bag=shopping_bag battery.100=battery_full bell=notifications_none/notifications
        bell.slash=notifications_off bicycle=pedal_bike bolt=bolt book=menu_book bookmark=bookmark_border/bookmark
        bubble.left=chat_bubble_outline/chat_bubble bubble.right=chat_bubble_outline/chat_bubble calendar=calendar_today
        camera=photo_camera car=directions_car cart=shopping_cart chart.bar=bar_chart
        chart.line.uptrend.xyaxis=trending_up chart.pie=pie_chart checkmark=check
        checkmark.circle=check_circle_outline/check_circle checkmark.seal=verified checkmark.square=check_box
        chevron.backward=chevron_left chevron.down=expand_more chevron.forward=chevron_right chevron.left=chevron_left
        chevron.right=chevron_right chevron.up=expand_less circle=radio_button_unchecked/circle
        clock=schedule/watch_later cloud=cloud_queue/cloud creditcard=credit_card delete.left=backspace
        doc=insert_drive_file doc.on.doc=content_copy doc.text=description dollarsign.circle=monetization_on
        drop=water_drop ellipsis=more_horiz ellipsis.circle=pending envelope=mail_outline/mail
        exclamationmark.circle=error_outline/error exclamationmark.triangle=warning_amber/warning eye=visibility
        eye.slash=visibility_off face.smiling=sentiment_satisfied_alt faceid=face figure.run=directions_run
        figure.walk=directions_walk flag=outlined_flag/flag flame=local_fire_department flashlight.off=flashlight_off
        flashlight.on=flashlight_on folder=folder_open/folder fork.knife=restaurant forward=fast_forward
        forward.end=skip_next gear=settings gearshape=settings gift=card_giftcard globe=language gobackward.10=replay_10
        goforward.10=forward_10 hand.thumbsdown=thumb_down_off_alt/thumb_down hand.thumbsup=thumb_up_off_alt/thumb_up
        headphones=headphones heart=favorite_border/favorite hourglass=hourglass_empty house=home
        info.circle=info_outline/info key=vpn_key keyboard=keyboard leaf=eco lightbulb=lightbulb line.3.horizontal=menu
        line.3.horizontal.decrease=filter_list link=link list.bullet=format_list_bulleted location=near_me
        lock=lock_outline/lock lock.open=lock_open magnifyingglass=search map=map mappin=place
        message=chat_bubble_outline/chat_bubble mic=mic_none/mic mic.slash=mic_off minus=remove
        minus.circle=remove_circle_outline/remove_circle moon=dark_mode music.note=music_note
        music.note.list=queue_music paperclip=attach_file paperplane=send pause=pause
        pause.circle=pause_circle_outline/pause_circle pencil=edit person=person_outline/person
        person.2=people_outline/people person.badge.plus=person_add person.circle=account_circle
        person.crop.circle=account_circle phone=call phone.down=call_end photo=image photo.on.rectangle=photo_library
        pin=push_pin play=play_arrow play.circle=play_circle_outline/play_circle plus=add
        plus.circle=add_circle_outline/add_circle printer=print qrcode=qr_code questionmark.circle=help_outline/help
        repeat=repeat shield=shield shuffle=shuffle slider.horizontal.3=tune sparkles=auto_awesome speaker=volume_mute
        speaker.slash=volume_off speaker.wave.2=volume_up speaker.wave.3=volume_up square=check_box_outline_blank
        square.and.arrow.down=save_alt square.and.arrow.up=ios_share square.and.pencil=edit_note
        square.grid.2x2=grid_view star=star_border/star stop=stop stopwatch=timer sun.max=light_mode tag=sell
        timer=timer touchid=fingerprint trash=delete_outline/delete tray=inbox trophy=emoji_events video=videocam
        video.slash=videocam_off wallet.pass=account_balance_wallet waveform=graphic_eq wifi=wifi wifi.slash=wifi_off
        xmark=close xmark.circle=highlight_off/cancel
        """

    /// The Material icon for each symbol name. A row also defines the symbol's `.fill` variant, which uses the icon
    /// after the slash if there is one.
    package static let icons: [String: String] = rows.split { $0.isWhitespace }.reduce(into: [:]) {
        icons, row in
        let parts = row.split { $0 == "=" || $0 == "/" }.map(String.init)
        icons[parts[0]] = parts[1]
        icons[parts[0] + ".fill"] = parts.last
    }
}
