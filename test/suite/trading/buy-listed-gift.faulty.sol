pragma solidity ^0.8.4;

contract TicketResale {
    uint256 public issued;
    mapping(uint256 => address) public holderOf;
    mapping(uint256 => uint256) public asking;

    modifier holds(uint256 ticket) {
        require(holderOf[ticket] == msg.sender, "not yours");
        _;
    }

    function issue() external {
        holderOf[issued++] = msg.sender;
    }

    function resell(uint256 ticket, uint256 price) external holds(ticket) {
        asking[ticket] = price;
    }

    function give(uint256 ticket, address friend) external holds(ticket) {
        require(friend != address(0));
        holderOf[ticket] = friend;
    }

    function buy(uint256 ticket) external payable {
        require(asking[ticket] != 0 && msg.value == asking[ticket], "wrong price");
        address seller = holderOf[ticket];
        delete asking[ticket];
        holderOf[ticket] = msg.sender;
        payable(seller).transfer(msg.value);
    }
}
